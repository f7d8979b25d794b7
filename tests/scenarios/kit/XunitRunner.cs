// Runs Tests.dll on xUnit v2's own engine and writes a line for each result. VSTest takes five times as long.
using System;
using System.IO;
using System.Reflection;
using System.Threading;
using Xunit.Abstractions;
using Xunit.Sdk;

var sink = new Sink();
var framework = new XunitTestFramework(sink);
framework.GetExecutor(new AssemblyName("Tests")).RunAll(sink, sink, sink);
sink.Finished.WaitOne();
File.WriteAllText(args[0], sink.Results.ToString());
Environment.Exit(0);

sealed class Sink : Xunit.LongLivedMarshalByRefObject, IMessageSink, ITestFrameworkDiscoveryOptions, ITestFrameworkExecutionOptions
{
    public readonly ManualResetEvent Finished = new(false);
    public readonly StringWriter Results = new();

    public T GetValue<T>(string name) => name.EndsWith("DisableParallelization") ? (T)(object)true : default;

    public void SetValue<T>(string name, T value) { }

    public bool OnMessage(IMessageSinkMessage message)
    {
        if (message is ITestResultMessage result)
        {
            var failure = message is ITestFailed failed ? "failed: " + string.Join(" ", failed.Messages).ReplaceLineEndings(" ") : "";
            Results.WriteLine($"{result.TestClass.Class.Name}.{result.TestMethod.Method.Name}\t{failure}");
        }
        else if (message is ITestAssemblyFinished or IErrorMessage)
        {
            Finished.Set();
        }
        return true;
    }
}
