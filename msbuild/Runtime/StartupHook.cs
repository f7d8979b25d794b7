using System.Collections.Concurrent;
using System.Runtime.InteropServices;

/// <summary>Carries the recorder's windows along async flows. native/recorder/accountant.h says what they are.</summary>
internal static unsafe class StartupHook
{
    private const string Library = "testtrace-recorder";

    private static readonly AsyncLocal<object?> Flow = new(change => testtrace_set_flow((nint?)change.CurrentValue ?? 0));

    // A ValueTask may be awaited only once, by the runner. So these are looked at when the next root starts.
    private static readonly ConcurrentDictionary<nint, object> Pending = new();

    public static void Initialize()
    {
        // This loads libSystem.Native, which the recorder then watches.
        _ = Environment.CurrentDirectory;
        if (testtrace_attach(&Enter, &Exit) is not 0 and var runner)
        {
            Flow.Value = runner;
        }
    }

    private static nint Enter(uint account, uint kind)
    {
        foreach (var (earlier, task) in Pending)
        {
            if (HasEnded((ValueTask)task) && Pending.TryRemove(earlier, out _))
            {
                testtrace_leave(earlier, 1);
            }
        }

        var window = testtrace_enter(account, kind);
        if (window != 0)
        {
            Flow.Value = window;
        }

        return window;
    }

    private static void Exit(nint window, object? result)
    {
        if (window == 0)
        {
            return;
        }

        var goesOn = result is Task { IsCompleted: false } or ValueTask { IsCompleted: false };
        Flow.Value = testtrace_leave(window, goesOn ? 0 : 1);
        if (goesOn && result is Task task)
        {
            task.ContinueWith(_ => testtrace_leave(window, 1), default, TaskContinuationOptions.ExecuteSynchronously, TaskScheduler.Default);
        }
        else if (goesOn)
        {
            Pending[window] = result!;
        }
    }

    private static bool HasEnded(ValueTask task)
    {
        try
        {
            return task.IsCompleted;
        }
        catch (InvalidOperationException)
        {
            return true; // Its source has been reused.
        }
    }

    [DllImport(Library)]
    private static extern nint testtrace_attach(delegate*<uint, uint, nint> enter, delegate*<nint, object?, void> exit);

    [DllImport(Library)]
    private static extern void testtrace_set_flow(nint window);

    [DllImport(Library)]
    private static extern nint testtrace_enter(uint account, uint kind);

    [DllImport(Library)]
    private static extern nint testtrace_leave(nint window, int hasEnded);
}
