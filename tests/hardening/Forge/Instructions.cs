/// <summary>Pieces of a method's code, which <c>+</c> joins.</summary>
static class Instructions
{
    extension(Code)
    {
        public static Code Call(EntityHandle method) => il => il.Call(method);

        /// <summary>An instruction that names a row and leaves a value, which is dropped.</summary>
        public static Code Use(ILOpCode opcode, EntityHandle operand) => il =>
        {
            il.OpCode(opcode);
            il.Token(operand);
            il.OpCode(ILOpCode.Pop);
        };

        /// <summary>Calls a virtual method on a new object.</summary>
        public static Code Dispatch(EntityHandle constructor, EntityHandle method) => il =>
        {
            il.OpCode(ILOpCode.Newobj);
            il.Token(constructor);
            il.OpCode(ILOpCode.Callvirt);
            il.Token(method);
        };
    }
}
