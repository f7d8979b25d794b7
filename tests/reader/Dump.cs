using System.Buffers.Binary;
using System.Text;

namespace TestTrace.ReaderTests;

/// <summary>The output of dump.cpp, which is checked value by value against what is expected.</summary>
internal sealed class Dump(ReadOnlyMemory<byte> bytes)
{
    private ReadOnlyMemory<byte> rest = bytes;

    /// <summary>The row that is being compared, for the message.</summary>
    public int Token { get; set; }

    public int ReadNumber() => BinaryPrimitives.ReadInt32LittleEndian(Take(4));

    public ReadOnlySpan<byte> ReadBytes() => Take(ReadNumber());

    public Dump Number(long expected)
    {
        var actual = ReadNumber();
        return actual == (int)expected ? this : throw Mismatch($"{actual:X}", $"{expected:X}");
    }

    public Dump Flag(bool expected) => Number(expected ? 1 : 0);

    public Dump Handle(EntityHandle expected) => Number(expected.IsNil ? 0 : MetadataTokens.GetToken(expected));

    public Dump Row(EntityHandle expected) => Number(MetadataTokens.GetRowNumber(expected));

    public Dump List(IEnumerable<EntityHandle> expected) => Number(expected.Count()).Row(expected.FirstOrDefault());

    public Dump Text(string expected) => Bytes(Encoding.UTF8.GetBytes(expected));

    public Dump Bytes(ReadOnlySpan<byte> expected)
    {
        var actual = ReadBytes();
        return actual.SequenceEqual(expected)
            ? this
            : throw Mismatch(Convert.ToHexString(actual), Convert.ToHexString(expected));
    }

    public void Each<T>(IEnumerable<T> expected, Action<T> compare)
    {
        var items = expected.ToList();
        Number(items.Count);
        items.ForEach(compare);
    }

    public void End()
    {
        if (!rest.IsEmpty)
        {
            throw Mismatch("more", "the end");
        }
    }

    public InvalidDataException Mismatch(string actual, string expected) =>
        new($"at token {Token:X8} we read {actual}, and System.Reflection.Metadata {expected}");

    private ReadOnlySpan<byte> Take(int count)
    {
        var taken = count <= rest.Length ? rest.Span[..count] : throw Mismatch("the end", "more");
        rest = rest[count..];
        return taken;
    }
}
