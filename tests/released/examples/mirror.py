values = (0, 1)  # マスの値。省略すると (0, -1)


def mirror(cell):
    """盤面の左右を反転しなさい。"""
    return [row[::-1] for row in cell]
