using System;
using System.Collections.Generic;
using System.Text;
using Microsoft.Build.Framework;

namespace TestTrace.MSBuild;

/// <summary>A request or an answer, as native/support/fields.h describes them.</summary>
/// <remarks>It has no tuples and no LINQ, since compiling those would take longer than the selection.</remarks>
internal sealed class FieldList
{
    private readonly List<string> texts = [];

    public static FieldList From(byte[] bytes)
    {
        var fields = new FieldList();
        fields.texts.AddRange(Encoding.UTF8.GetString(bytes).Split('\0'));
        return fields;
    }

    /// <summary>The first value, which is empty where there is none.</summary>
    public string this[string name] => All(name) is { Length: > 0 } values ? values[0] : "";

    public string[] All(string name)
    {
        var values = new List<string>();
        for (var i = 0; i + 1 < texts.Count; i += 2)
        {
            if (texts[i] == name)
            {
                values.Add(texts[i + 1]);
            }
        }

        return values.ToArray();
    }

    public FieldList Add(string name, params string[] values)
    {
        foreach (var value in values)
        {
            texts.Add(name);
            texts.Add(value);
        }

        return this;
    }

    /// <summary>Adds one piece of metadata of each item.</summary>
    public FieldList Add(string name, ITaskItem[] items, string metadata) =>
        Add(name, Array.ConvertAll(items, item => item.GetMetadata(metadata)));

    /// <summary>Each item is a name, with its value as the metadata <c>Value</c>.</summary>
    public FieldList Add(ITaskItem[] named)
    {
        foreach (var item in named)
        {
            Add(item.ItemSpec, item.GetMetadata("Value"));
        }

        return this;
    }

    public byte[] ToBytes() => Encoding.UTF8.GetBytes(string.Join("\0", texts.ToArray()) + "\0");
}
