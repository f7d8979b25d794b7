using System.Reflection.Emit;
using System.Runtime.InteropServices;

namespace TestTrace.ReaderTests;

/// <summary>Instructions, by the runtime's own table of opcodes, and exception clauses.</summary>
internal static class Bodies
{
    private static readonly Dictionary<int, OperandType> Operands = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)!)
        .ToDictionary(code => (int)(ushort)code.Value, code => code.OperandType);

    public static void Compare(MethodBodyBlock body, MetadataReader reader, Dump dump)
    {
        ReadOnlySpan<byte> code = body.GetILBytes();
        dump.Handle(body.LocalSignature).Flag(body.LocalVariablesInitialized).Number(code.Length);
        while (!code.IsEmpty)
        {
            var op = code[0] == 0xFE ? 0xFE00 | code[1] : code[0];
            code = code[(op > 0xFF ? 2 : 1)..];
            var type = Operands[op];
            var operand = code[..SizeOf(type, code)];
            var token = IsToken(type) ? BitConverter.ToInt32(operand) : 0;
            dump.Number(op).Number(token).Bytes(operand);
            if (type == OperandType.InlineString)
            {
                var text = reader.GetUserString(MetadataTokens.UserStringHandle(token));
                dump.Bytes(MemoryMarshal.AsBytes(text.AsSpan()));
            }

            code = code[operand.Length..];
        }

        dump.Each(body.ExceptionRegions, clause => dump
            .Number((int)clause.Kind).Number(clause.TryOffset).Number(clause.TryLength)
            .Number(clause.HandlerOffset).Number(clause.HandlerLength)
            .Handle(clause.CatchType).Number(Math.Max(clause.FilterOffset, 0)));
    }

    private static bool IsToken(OperandType type) => type
        is OperandType.InlineField or OperandType.InlineMethod or OperandType.InlineSig
        or OperandType.InlineString or OperandType.InlineTok or OperandType.InlineType;

    private static int SizeOf(OperandType type, ReadOnlySpan<byte> code) => type switch
    {
        OperandType.InlineNone => 0,
        OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
        OperandType.InlineVar => 2,
        OperandType.InlineI8 or OperandType.InlineR => 8,
        OperandType.InlineSwitch => 4 + (4 * BitConverter.ToInt32(code)),
        _ => 4,
    };
}
