namespace TestTrace.ReaderTests;

/// <summary>Every cell of the tables that can be read row by row, with the heap value that it names.</summary>
internal sealed class Tables(MetadataReader reader, Dump dump)
{
    public void Compare()
    {
        for (TableIndex table = 0; table <= TableIndex.CustomDebugInformation; table++)
        {
            dump.Number(reader.GetTableRowCount(table));
        }

        Table(TableIndex.Module, _ => reader.GetModuleDefinition(),
            row => [row.Generation, row.Name, row.Mvid, row.GenerationId, row.BaseGenerationId]);
        Table(TableIndex.TypeRef, handle => reader.GetTypeReference((TypeReferenceHandle)handle),
            row => [row.ResolutionScope, row.Name, row.Namespace]);
        Table(TableIndex.TypeDef, handle => reader.GetTypeDefinition((TypeDefinitionHandle)handle),
            row =>
            [
                (int)row.Attributes, row.Name, row.Namespace, row.BaseType,
                row.GetFields().Select(one => (EntityHandle)one), row.GetMethods().Select(one => (EntityHandle)one),
            ]);
        Table(TableIndex.Field, handle => reader.GetFieldDefinition((FieldDefinitionHandle)handle),
            row => [(int)row.Attributes, row.Name, row.Signature]);
        Table(TableIndex.MethodDef, handle => reader.GetMethodDefinition((MethodDefinitionHandle)handle),
            row =>
            [
                row.RelativeVirtualAddress, (int)row.ImplAttributes, (int)row.Attributes, row.Name,
                row.Signature, row.GetParameters().Select(one => (EntityHandle)one),
            ]);
        Table(TableIndex.Param, handle => reader.GetParameter((ParameterHandle)handle),
            row => [(int)row.Attributes, row.SequenceNumber, row.Name]);
        Table(TableIndex.MemberRef, handle => reader.GetMemberReference((MemberReferenceHandle)handle),
            row => [row.Parent, row.Name, row.Signature]);
        Table(TableIndex.Constant, handle => reader.GetConstant((ConstantHandle)handle),
            row => [(int)row.TypeCode, row.Parent, row.Value]);
        Table(TableIndex.CustomAttribute, handle => reader.GetCustomAttribute((CustomAttributeHandle)handle),
            row => [row.Parent, row.Constructor, row.Value]);
        Table(TableIndex.DeclSecurity,
            handle => reader.GetDeclarativeSecurityAttribute((DeclarativeSecurityAttributeHandle)handle),
            row => [(int)row.Action, row.Parent, row.PermissionSet]);
        Table(TableIndex.StandAloneSig, handle => reader.GetStandaloneSignature((StandaloneSignatureHandle)handle),
            row => [row.Signature]);
        Table(TableIndex.Event, handle => reader.GetEventDefinition((EventDefinitionHandle)handle),
            row => [(int)row.Attributes, row.Name, row.Type]);
        Table(TableIndex.Property, handle => reader.GetPropertyDefinition((PropertyDefinitionHandle)handle),
            row => [(int)row.Attributes, row.Name, row.Signature]);
        Table(TableIndex.MethodImpl, handle => reader.GetMethodImplementation((MethodImplementationHandle)handle),
            row => [row.Type, row.MethodBody, row.MethodDeclaration]);
        Table(TableIndex.ModuleRef, handle => reader.GetModuleReference((ModuleReferenceHandle)handle),
            row => [row.Name]);
        Table(TableIndex.TypeSpec, handle => reader.GetTypeSpecification((TypeSpecificationHandle)handle),
            row => [row.Signature]);
        Table(TableIndex.Assembly, _ => reader.GetAssemblyDefinition(),
            row => [(int)row.HashAlgorithm, row.Version, (int)row.Flags, row.PublicKey, row.Name, row.Culture]);
        Table(TableIndex.AssemblyRef, handle => reader.GetAssemblyReference((AssemblyReferenceHandle)handle),
            row => [row.Version, (int)row.Flags, row.PublicKeyOrToken, row.Name, row.Culture, row.HashValue]);
        Table(TableIndex.File, handle => reader.GetAssemblyFile((AssemblyFileHandle)handle),
            row => [row.ContainsMetadata ? 0 : 1, row.Name, row.HashValue]);
        Table(TableIndex.ExportedType, handle => reader.GetExportedType((ExportedTypeHandle)handle),
            row => [(int)row.Attributes, row.GetTypeDefinitionId(), row.Name, row.Namespace, row.Implementation]);
        Table(TableIndex.ManifestResource, handle => reader.GetManifestResource((ManifestResourceHandle)handle),
            row => [row.Offset, (int)row.Attributes, row.Name, row.Implementation]);
        Table(TableIndex.GenericParam, handle => reader.GetGenericParameter((GenericParameterHandle)handle),
            row => [row.Index, (int)row.Attributes, row.Parent, row.Name]);
        Table(TableIndex.MethodSpec, handle => reader.GetMethodSpecification((MethodSpecificationHandle)handle),
            row => [row.Method, row.Signature]);
        Table(TableIndex.GenericParamConstraint,
            handle => reader.GetGenericParameterConstraint((GenericParameterConstraintHandle)handle),
            row => [row.Parameter, row.Type]);
        Table(TableIndex.Document, handle => reader.GetDocument((DocumentHandle)handle),
            row => [row.Name, row.HashAlgorithm, row.Hash, row.Language]);
        Table(TableIndex.MethodDebugInformation,
            handle => reader.GetMethodDebugInformation((MethodDebugInformationHandle)handle),
            row => [row.Document, row.SequencePointsBlob]);
        Table(TableIndex.LocalScope, handle => reader.GetLocalScope((LocalScopeHandle)handle),
            row =>
            [
                row.Method, row.ImportScope, row.GetLocalVariables().Select(one => (EntityHandle)one),
                row.GetLocalConstants().Select(one => (EntityHandle)one), row.StartOffset, row.Length,
            ]);
        Table(TableIndex.LocalVariable, handle => reader.GetLocalVariable((LocalVariableHandle)handle),
            row => [(int)row.Attributes, row.Index, row.Name]);
        Table(TableIndex.LocalConstant, handle => reader.GetLocalConstant((LocalConstantHandle)handle),
            row => [row.Name, row.Signature]);
        Table(TableIndex.ImportScope, handle => reader.GetImportScope((ImportScopeHandle)handle),
            row => [row.Parent, row.ImportsBlob]);
        Table(TableIndex.CustomDebugInformation,
            handle => reader.GetCustomDebugInformation((CustomDebugInformationHandle)handle),
            row => [row.Parent, row.Kind, row.Value]);
    }

    private void Table<TRow>(TableIndex table, Func<EntityHandle, TRow> read, Func<TRow, object[]> cells)
    {
        for (var row = 1; row <= reader.GetTableRowCount(table); row++)
        {
            dump.Token = (int)table << 24 | row;
            Array.ForEach(cells(read(MetadataTokens.EntityHandle(table, row))), cell => Cell(cell));
        }
    }

    private Dump Cell(object cell) => cell switch
    {
        int number => dump.Number(number),
        long number => dump.Number(number),
        Version version => dump.Number(version.Major).Number(version.Minor).Number(version.Build)
            .Number(version.Revision),
        StringHandle text => dump.Text(reader.GetString(text)),
        BlobHandle blob => dump.Bytes(reader.GetBlobBytes(blob)),
        DocumentNameBlobHandle name => Cell((BlobHandle)name),
        GuidHandle guid => dump.Bytes(guid.IsNil ? [] : reader.GetGuid(guid).ToByteArray()),
        IEnumerable<EntityHandle> rows => dump.List(rows),
        EntityHandle handle => dump.Handle(handle),
        TypeDefinitionHandle handle => dump.Handle(handle),
        MethodDefinitionHandle handle => dump.Handle(handle),
        GenericParameterHandle handle => dump.Handle(handle),
        DocumentHandle handle => dump.Handle(handle),
        ImportScopeHandle handle => dump.Handle(handle),
        _ => throw new NotSupportedException(cell.GetType().Name),
    };
}
