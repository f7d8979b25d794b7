using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace TestTrace.MSBuild;

/// <summary>Calls the interface that native/api/testtrace.h declares.</summary>
internal static class NativeCore
{
    private static readonly string Version = typeof(NativeCore).Assembly.GetName().Version.ToString(3);

    private static IntPtr library;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate IntPtr PointerFunction();

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void CloseFunction(IntPtr session);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void ExecuteFunction(IntPtr session, byte[] fields, nint size, ReplyFunction reply);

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
    public static FieldList Execute(FieldList request, IntPtr session = default)
    {
        var bytes = request.ToBytes();
        byte[]? answer = null;
        Export<ExecuteFunction>("testtrace_execute")(session, bytes, bytes.Length, (reply, _) => answer = reply);
        return FieldList.From(answer ?? throw new InsufficientMemoryException());
    }

    public static IntPtr Open() => Export<PointerFunction>("testtrace_open")();

    public static void Close(IntPtr session) => Export<CloseFunction>("testtrace_close")(session);

    private static IntPtr Load()
    {
        if (!Directory.Exists(Folder))
        {
            throw new PlatformNotSupportedException($"the package has none for {ProcessPlatform.Name}");
        }

        var loaded = CallLoader("Load", Path.Combine(Folder, FileName));
        var version = Marshal.PtrToStringAnsi(Export<PointerFunction>(loaded, "testtrace_version")());
        return version == Version ? loaded : throw new BadImageFormatException($"it is version {version}, and the task is {Version}");
    }

    private static T Export<T>(string name) => Export<T>(library != default ? library : library = Load(), name);

    private static T Export<T>(IntPtr from, string name) =>
        Marshal.GetDelegateForFunctionPointer<T>(CallLoader("GetExport", from, name));

    // DllImport cannot take a path that is known only at run time, and .NET Standard lacks NativeLibrary.
    private static IntPtr CallLoader(string method, params object[] arguments) =>
        (IntPtr)Type.GetType("System.Runtime.InteropServices.NativeLibrary", throwOnError: true)
            .GetMethod(method, Type.GetTypeArray(arguments))
            .Invoke(null, arguments);
}
