using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace TestTrace.MSBuild;

/// <summary>Calls the interface that native/api/testtrace.h declares.</summary>
internal static class NativeCore
{
    private static readonly string Version = typeof(NativeCore).Assembly.GetName().Version.ToString(3);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate IntPtr VersionFunction();

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void ExecuteFunction(byte[] fields, nint size, ReplyFunction reply);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void ReplyFunction([MarshalAs(UnmanagedType.LPArray, SizeParamIndex = 1)] byte[] fields, nint size);

    public static string Folder => Path.Combine(
        Path.GetDirectoryName(typeof(NativeCore).Assembly.Location), "runtimes", ProcessPlatform.Name, "native");

    private static string FileName => ProcessPlatform.IsWindows
        ? $"testtrace-{Version}.dll"
        : $"libtesttrace-{Version}.{(ProcessPlatform.IsMacOS ? "dylib" : "so")}";

    /// <summary>The loader's own message has several lines, and ends with the system's reason.</summary>
    public static string Explain(Exception error) =>
        $"the native library did not load: {error.GetBaseException().Message.Trim().Split('\n').Last()}";

    /// <summary>Throws if the library is absent, of another version, or does not work.</summary>
    public static ILookup<string, string> Execute(IEnumerable<(string Name, string Value)> request)
    {
        if (!Directory.Exists(Folder))
        {
            throw new PlatformNotSupportedException($"the package has none for {ProcessPlatform.Name}");
        }

        var library = CallLoader("Load", Path.Combine(Folder, FileName));
        var version = Marshal.PtrToStringAnsi(Export<VersionFunction>(library, "testtrace_version")());
        if (version != Version)
        {
            throw new BadImageFormatException($"it is version {version}, and the task is {Version}");
        }

        var fields = Encoding.UTF8.GetBytes(string.Concat(request.Select(field => $"{field.Name}\0{field.Value}\0")));
        byte[]? answer = null;
        Export<ExecuteFunction>(library, "testtrace_execute")(fields, fields.Length, (bytes, _) => answer = bytes);
        var texts = Encoding.UTF8.GetString(answer ?? throw new InsufficientMemoryException()).Split('\0');
        return Enumerable.Range(0, texts.Length / 2).ToLookup(i => texts[2 * i], i => texts[(2 * i) + 1]);
    }

    private static T Export<T>(IntPtr library, string name) =>
        Marshal.GetDelegateForFunctionPointer<T>(CallLoader("GetExport", library, name));

    // DllImport cannot take a path that is known only at run time, and .NET Standard lacks NativeLibrary.
    private static IntPtr CallLoader(string method, params object[] arguments) =>
        (IntPtr)Type.GetType("System.Runtime.InteropServices.NativeLibrary", throwOnError: true)
            .GetMethod(method, Type.GetTypeArray(arguments))
            .Invoke(null, arguments);
}
