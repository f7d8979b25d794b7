using System;
using Microsoft.Build.Framework;

namespace TestTrace.MSBuild;

/// <summary>Holds what the native library shares between the projects of one build in this process.</summary>
internal sealed class Session : IDisposable
{
    public IntPtr Handle { get; } = NativeCore.Open();

    public static Session Of(IBuildEngine4 engine, RegisteredTaskObjectLifetime lifetime)
    {
        if (engine.GetRegisteredTaskObject(typeof(Session), lifetime) is not Session session)
        {
            engine.RegisterTaskObject(typeof(Session), session = new Session(), lifetime, allowEarlyCollection: false);
        }

        return session;
    }

    public void Dispose() => NativeCore.Close(Handle);
}
