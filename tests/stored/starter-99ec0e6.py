"""Exercise: count the bombs around each cell. / 課題：隣接するマスの爆弾を数えなさい。

In the playground, press Check. / プレイグラウンドでは「答え合わせ」を押します。
Check it / 採点:      sweeplib check my_loop.py
Watch it / トレース:  sweeplib run walkthrough --loop my_loop.py
"""


def count_bombs(cell):
    # cell is a list of rows: cell[i][j] is -1 for a bomb and 0 elsewhere.
    # cell は二次元配列です。cell[i][j] は、爆弾のマスが -1、ほかは 0 です。
    h = len(cell)
    w = len(cell[0])
    for i in range(h):
        for j in range(w):
            # Unless it is a bomb, set cell[i][j] to the number of bombs around it.
            # 爆弾でなければ、隣接するマスの爆弾の数を cell[i][j] に代入しなさい。
            pass
    return cell
