"""Vega expressions that write numbers of any size, with powers of ten where digits would not fit."""

from rlcore.charts.parts import PLAIN


def ten_to_the(power: str) -> str:
    digit = f"floor(abs({power}) / {{0}}) % 10"
    raised = f"(abs({power}) >= {{0}} ? slice('⁰¹²³⁴⁵⁶⁷⁸⁹', {digit}, {digit} + 1) : '')"
    return " + ".join([f"({power} < 0 ? '10⁻' : '10')", *map(raised.format, (100, 10, 1))])


def any_size(value: str, format: str = PLAIN) -> str:
    power = f"floor(log(abs({value})) / LN10 + 1e-9)"
    large = f"format({value} / pow(10, {power}), '.1~f') + '×' + {ten_to_the(power)}"
    return f"(abs({value}) < 1e5 ? format({value}, '{format}') : {large})"


VALUE_TICKS = any_size("datum.value")
