"""What the text of someone's search shows of how it works."""

import ast

from puzzlekiosk.judging.running.program import Program

IN_PLACE = ("add", "append", "extend", "insert", "reverse", "update")


def habits_of(program: Program) -> set[str]:
    nodes = ast.walk(program.source.tree) if program.source else ()
    return {habit for node in nodes if (habit := _habit(node))}


def _habit(node: ast.AST) -> str | None:
    match node:
        case ast.Return(ast.Call(ast.Attribute(attr=name))) | ast.Assign(
            _, ast.Call(ast.Attribute(attr=name))
        ):
            return "uses a change's None" if name in IN_PLACE else None
        case ast.Attribute(attr="pop"):
            return "pops"
        case ast.Attribute(attr=name) if name in IN_PLACE:
            return "remembers"
        case ast.Subscript(ctx=ast.Store()) | ast.AugAssign(value=ast.List() | ast.Set()):
            return "remembers"
        case ast.If(ast.Name() | ast.NamedExpr() | ast.UnaryOp(operand=ast.Name())):
            return "tests truth"
        case ast.For(body=body) if any(isinstance(getattr(each, "op", None), ast.Sub) for each in body):
            return "counts down in a loop"
    return None
