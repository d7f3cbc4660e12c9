"""The random generator of `engine/chance.py`, as native functions."""

from rulesdsl.engine.chance import GOLDEN, MIX_1, MIX_2
from rulesdsl.native.assembly import I64, Assembly, Callee, Operand, Ref
from rulesdsl.native.memory import Control
from rulesdsl.native.module import Module


def _mix(f: Assembly, z: Ref) -> Ref:
    for shift, factor in ((30, MIX_1), (27, MIX_2)):
        z = f.op("mul", f.op("xor", z, f.op("lshr", z, shift)), factor)
    return f.op("xor", z, f.op("lshr", z, 31))


def derive(f: Assembly, seed: Ref, number: Operand) -> Ref:
    return _mix(f, f.op("add", _mix(f, f.op("add", seed, GOLDEN)), f.op("mul", number, GOLDEN)))


def below(module: Module, caller: Assembly, bound: Operand) -> Ref:
    def write(name: str) -> Callee:
        bound = Ref(I64, "%bound")
        f = Assembly(name, [bound], "alwaysinline")
        with f.forever() as done:
            number = _mix(f, module.control(Control.RANDOM).update(f, "add", GOLDEN))
            product = f.op("mul", f.resize(number, "i128"), f.resize(bound, "i128"))
            low, again = f.resize(product, I64), f.fresh()
            f.jump_if(f.test("ult", low, bound), again, rarely=True)
            f.jump(done)
            f.place(again)
            f.jump_if(f.test("uge", low, f.op("urem", f.op("sub", 0, bound), bound)), done)
        return module.add(f, f.resize(f.op("lshr", product, 64), I64))

    return caller.call(module.function("below", write), bound)
