using System.Collections.Immutable;

namespace TestTrace.ReaderTests;

/// <summary>Expects the named types and the variables of a signature in the order in which they are decoded.</summary>
internal sealed class Signatures(Dump dump) : ISignatureTypeProvider<Dump, int>
{
    public Dump GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte kind) =>
        dump.Handle(handle);

    public Dump GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte kind) =>
        dump.Handle(handle);

    public Dump GetTypeFromSpecification(MetadataReader reader, int _, TypeSpecificationHandle handle, byte kind) =>
        dump.Handle(handle);

    public Dump GetGenericTypeParameter(int context, int index) =>
        dump.Number((int)SignatureTypeCode.GenericTypeParameter).Number(index);

    public Dump GetGenericMethodParameter(int context, int index) =>
        dump.Number((int)SignatureTypeCode.GenericMethodParameter).Number(index);

    public Dump GetArrayType(Dump element, ArrayShape shape) => dump;
    public Dump GetByReferenceType(Dump element) => dump;
    public Dump GetFunctionPointerType(MethodSignature<Dump> signature) => dump;
    public Dump GetGenericInstantiation(Dump generic, ImmutableArray<Dump> arguments) => dump;
    public Dump GetModifiedType(Dump modifier, Dump type, bool isRequired) => dump;
    public Dump GetPinnedType(Dump element) => dump;
    public Dump GetPointerType(Dump element) => dump;
    public Dump GetPrimitiveType(PrimitiveTypeCode code) => dump;
    public Dump GetSZArrayType(Dump element) => dump;
}
