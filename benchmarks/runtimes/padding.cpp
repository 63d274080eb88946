// Never runs. It moves the code that is linked after it by PADDING_BYTES.
asm(".pushsection .text\n.globl " PADDING_NAME "\n" PADDING_NAME ":\n.skip " PADDING_BYTES
    "\n.popsection");
