"""The IR to machine code through llvmlite."""
