using System.Collections.Immutable;
using System.Text;

namespace TestTrace.ReaderTests;

/// <summary>Compares the arguments of one attribute. A type is its innermost name.</summary>
/// <param name="enums">What underlies each enum in the corpus. It is zero where two of one name disagree.</param>
internal sealed class Attributes(IReadOnlyDictionary<string, PrimitiveTypeCode> enums)
    : ICustomAttributeTypeProvider<string>
{
    private const string SystemType = "Type";
    private readonly List<byte> values = [];
    private readonly StringBuilder types = new();
    private readonly HashSet<PrimitiveTypeCode> enumKinds = [];

    /// <summary>False if there was nothing to compare.</summary>
    public bool Compare(CustomAttribute attribute, Dump dump)
    {
        var decoded = dump.ReadNumber() != 0;
        // Our reader gives up on enums of several widths, and its callers then take the bytes as they are.
        if (!TryFlatten(attribute) || (!decoded && enumKinds.Count > 1))
        {
            dump.ReadBytes();
            dump.ReadBytes();
            return false;
        }

        if (!decoded)
        {
            throw dump.Mismatch("no arguments", "decodes them");
        }

        dump.Bytes([.. values]).Text(types.ToString());
        return true;
    }

    public string GetTypeFromSerializedName(string? name)
    {
        types.Append(name is null ? "" : name + "\n");
        return (name ?? "").Split(',')[0].Split('.', '+')[^1];
    }

    public PrimitiveTypeCode GetUnderlyingEnumType(string type)
    {
        var kind = enums.GetValueOrDefault(type);
        enumKinds.Add(kind);
        return kind != 0 ? kind : throw new BadImageFormatException($"{type} is not known");
    }

    public string GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte kind) =>
        reader.GetString(reader.GetTypeDefinition(handle).Name);

    public string GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte kind) =>
        reader.GetString(reader.GetTypeReference(handle).Name);

    public string GetPrimitiveType(PrimitiveTypeCode code) => code.ToString();
    public string GetSZArrayType(string element) => element + "[]";
    public string GetSystemType() => SystemType;
    public bool IsSystemType(string type) => type == SystemType;

    private bool TryFlatten(CustomAttribute attribute)
    {
        CustomAttributeValue<string> value;
        try
        {
            value = attribute.DecodeValue(this);
        }
        catch (BadImageFormatException)
        {
            return false;
        }

        foreach (var argument in value.FixedArguments)
        {
            Add("", argument.Type, argument.Value);
        }

        foreach (var argument in value.NamedArguments)
        {
            Add(argument.Name, argument.Type, argument.Value);
        }

        return true;
    }

    private void Add(string? member, string type, object? value)
    {
        if (value is ImmutableArray<CustomAttributeTypedArgument<string>> items)
        {
            items.ToList().ForEach(item => Add(member, item.Type, item.Value));
        }
        else if (value is not null && type != SystemType)
        {
            values.AddRange([.. Encoding.UTF8.GetBytes(member + (value is string ? "'" : "=")),
                .. BytesOf(value), (byte)'\n']);
        }
    }

    private static byte[] BytesOf(object value)
    {
        var bytes = new BlobBuilder(16);
        bytes.WriteConstant(value);
        return value is string text ? Encoding.UTF8.GetBytes(text) : bytes.ToArray();
    }
}
