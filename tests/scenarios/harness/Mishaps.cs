using System.Text.RegularExpressions;

namespace Scenarios;

/// <summary>What can happen to a baseline between its snapshot and its use.</summary>
static class Mishaps
{
    public static void Apply(string mishap, string baseline)
    {
        var text = File.ReadAllText(baseline);
        var changed = mishap switch
        {
            "missing" => null,
            "empty" => "",
            "truncated" => text[..(text.Length / 2)],
            "other-json" => """{ "name": "shop" }""",
            "conflict" => $"<<<<<<< ours\n{text}=======\n{text}>>>>>>> theirs\n",
            "flipped" => Regex.Replace(text, @"(?<=""[\w+/]{15})[\w+/](?=[\w+/=]*"")", one => one.Value == "a" ? "b" : "a"),
            "bom" => "\uFEFF" + text,
            "crlf" => text.ReplaceLineEndings("\r\n"),
            _ => throw new CaseException($"a baseline cannot be {mishap}"),
        };
        if (changed == text)
        {
            throw new CaseException($"{mishap} left the baseline as it was");
        }
        File.Delete(baseline);
        if (changed is not null)
        {
            File.WriteAllText(baseline, changed);
        }
    }
}
