namespace Generator;

/// <summary>
/// The decisions that make up one program. Each has a name, and depends on nothing but the seed and that name.
/// So an edit is one decision taken anew: the rest of the program stays as it was, and still compiles.
/// </summary>
sealed class Choices(int seed, IReadOnlyDictionary<string, int> retaken)
{
    readonly SortedSet<string> asked = new(StringComparer.Ordinal);

    public int Number(string name, int limit)
    {
        asked.Add(name);
        var hash = $"{seed} {name} {retaken.GetValueOrDefault(name)}".Aggregate(0UL, (sum, letter) => Mix(sum + letter));
        return (int)(hash % (ulong)limit);
    }

    public bool OneIn(string name, int odds) => Number(name, odds) == 0;

    public T Among<T>(string name, params T[] options) => options[Number(name, options.Length)];

    public string Maybe(string name, int odds, Func<string> text) => OneIn(name, odds) ? text() : "";

    /// <summary>Retakes a decision that was asked for. Its kind, the last word of its name, is drawn first, so that rare kinds get their turn.</summary>
    public (string Name, Choices Edited) Edit(Random random)
    {
        var kinds = asked.GroupBy(name => name.Split('.')[^1]).Select(kind => kind.ToArray()).ToArray();
        var name = random.GetItems(random.GetItems(kinds, 1)[0], 1)[0];
        return (name, new(seed, new Dictionary<string, int>(retaken) { [name] = random.Next() }));
    }

    static ulong Mix(ulong value)
    {
        value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
        value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
        return value ^ (value >> 31);
    }
}
