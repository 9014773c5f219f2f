"""Every word that is printed, in English and Simplified Chinese."""

LANGUAGES = ("en", "zh")

TEXTS = {
    "hanoi": ("Tower of Hanoi", "汉诺塔"),
    "slide": ("Sliding puzzle", "数字华容道"),
    "8": ("8-puzzle", "八数码"),
    "15": ("15-puzzle", "十五数码"),
    "start": ("Start", "起点"),
    "goal": ("Goal", "目标"),
    # The label
    "label.title": ("Can you solve it?", "你能解开吗？"),
    "label.begin": ("Press any button to begin.", "按任意按钮开始。"),
    "label.begin.lit": ("Press a lit button to begin.", "按亮着的按钮开始。"),
    "label.rule.hanoi": ("Never put a big disc on a small one.", "大盘不能放在小盘上。"),
    "label.rule.tile": ("An arrow slides a tile into the gap.", "按箭头，方块就滑进空格。"),
    "label.rule.gap": ("An arrow moves the gap.", "按箭头，空格就跟着走。"),
    "label.question.hanoi": ("3 discs take 7 moves. How many would 4 take?", "3 个盘要 7 步，4 个盘要几步？"),
    "label.question.8": (
        "No board needs more than 31 moves. How few do you need?",
        "再难也只要 31 步，你要几步？",
    ),
    "label.question.15": (
        "If two tiles were swapped, could you still solve it?",
        "把两个方块对调，还能解开吗？",
    ),
    "label.button.pegs": ("Lift or drop a disc", "拿起或放下圆盘"),
    "label.button.help": ("Show me a move", "提示一步"),
    "label.button.home": ("Choose a game", "选择游戏"),
    # The worksheet
    "sheet.title": ("Worksheet {seed}", "练习 {seed}"),
    "sheet.name": ("Name", "姓名"),
    "sheet.answers": ("Answers", "答案"),
    "sheet.rule.hanoi": (
        "Move one top disc at a time, and never onto a smaller one. Reach the goal with one move in each "
        "box, written like A → C.",
        "每次只移动最上面的一个圆盘，大盘不能放在小盘上。每格写一步（例如 A → C），正好到达目标。",
    ),
    "sheet.rule.slide": (
        "Slide one tile at a time into the gap. Reach the goal with one move in each box: write the number "
        "of the tile that slides.",
        "每次把一个方块滑进空格。每格写下这一步所移动方块的数字，正好到达目标。",
    ),
    "sheet.only": (
        "Each list of moves is the only shortest solution.",
        "下面每一组走法都是唯一的最短解。",
    ),
    "sheet.moves": ("{count} moves", "{count} 步"),
    "sheet.twice": (
        "The largest disc moves twice: moving it only once takes longer.",
        "最大的圆盘移动了两次；只移动一次反而更慢。",
    ),
    "sheet.count": (
        "A tower of {discs} discs goes from A to C by the shortest way. Disc 1 is the smallest.",
        "用最少的步数把 {discs} 个圆盘从 A 移到 C。1 号盘最小。",
    ),
    "sheet.count.all": ("How many moves is that?", "一共要几步？"),
    "sheet.count.disc": ("How often does disc {disc} move?", "{disc} 号盘移动几次？"),
    "sheet.count.which": ("Which disc makes move {number}?", "第 {number} 步移动几号盘？"),
    "sheet.count.answer": (
        "{total} moves. Disc {disc} moves {times} times. Move {number} is made by disc {mover}.",
        "共 {total} 步。{disc} 号盘移动 {times} 次。第 {number} 步移动 {mover} 号盘。",
    ),
    "sheet.count.why": (
        "The largest disc moves once, and each other twice as often as the one below it. Disc 1 makes the "
        "odd moves, disc 2 those that are twice an odd number, disc 3 four times an odd number, and so on.",
        "最大的盘移动一次，每小一号，次数加倍。步数是奇数时移 1 号盘，"
        "是奇数的 2 倍时移 2 号盘，是奇数的 4 倍时移 3 号盘，依此类推。",
    ),
    "sheet.parity": (
        "Only one can be put in order. Which? Count the pairs that read in the wrong order. "
        "How can a move change that count?",
        "只有一个能排好，是哪一个？提示：逐行读，数一数大数在前、小数在后的有几对。走一步，这个数目会怎样变？",
    ),
    "sheet.parity.answer": (
        "Board {name}. Pairs in the wrong order: {first} in A, {second} in B.",
        "{name} 能排好。大数在前的数对：A 有 {first} 对，B 有 {second} 对。",
    ),
    "sheet.parity.why": (
        "A move changes the count by 0 or 2, and the goal's is 0, so an odd count never gets there.",
        "每走一步，这个数目不变或增减 2，而目标是 0 对，所以数目是奇数就永远到不了目标。",
    ),
}


def say(language: str, key: str, **values: object) -> str:
    return TEXTS[key][LANGUAGES.index(language)].format(**values)
