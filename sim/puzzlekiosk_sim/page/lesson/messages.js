// The kiosk's readers and judges speak English. These are their usual sentences in Chinese, piece by piece.

import { language } from "../texts.js";

const CHINESE = [
  [/this board cannot reach its goal; .*/, "这个棋盘无解，原因请看“编辑棋盘”"],
  [/move (\d+) \((.*)\) is illegal: /, "第 $1 步（$2）不合法："],
  [/(?<=（[^）]*) to (?=[^）]*）)/, " → "],
  [/(?<=（)tile /, "方块 "],
  ...Object.entries({ up: "上", down: "下", left: "左", right: "右" }).map(([english, chinese]) => [
    new RegExp(`(?<=[（ ])${english}(?=）)`),
    chinese,
  ]),
  [/disc (\d+) cannot go on the smaller disc (\d+)/, "$1 号盘不能放在更小的 $2 号盘上"],
  [/peg (\w) is empty/, "$1 柱是空的"],
  [/a move needs two different pegs, not (\w) twice/, "不能从 $1 柱移到它自己"],
  [/the top disc of peg (\w) is (\d+), not (\d+)/, "$1 柱顶上是 $2 号盘，不是 $3 号"],
  [/tile (\d+) is not next to the gap/, "方块 $1 不在空格旁边"],
  [/there is no tile (\d+); the tiles are 1 to (\d+)/, "没有方块 $1，方块是 1 到 $2"],
  [/the gap would leave the board/, "空格会移出棋盘"],
  [/no tile can slide \w+/, "没有方块能朝这个方向滑动"],
  [/cannot read (.+?); /, "无法识别 $1；"],
  [/a move is two pegs, like (.+) or (.+)/, "一步是两根柱子，例如 $1 或 $2"],
  [/write tiles like (.+), or directions like .*/, "请写方块编号，如 $1；或方向，如 上 左"],
  [/^the goal: /, "目标："],
  [/^line (\d+): /, "第 $1 行："],
  [/(\d+) is there twice/g, "$1 出现了两次"],
  [/(\d+) is there (\d+) times/g, "$1 出现了 $2 次"],
  [/there is no tile (\d+)/g, "没有方块 $1"],
  [/(\d+(?:, \d+)*) and (\d+) are missing/, "缺少 $1, $2"],
  [/(\d+) is missing/, "缺少 $1"],
  [/ and (?=[缺没]|\d+ 出现)/g, "，"],
  [/(\d+) cells?; a board has 9 or 16, the gap included.*/, "有 $1 个格子；棋盘连同空格应有 9 或 16 个"],
  [/a (\d+)x(\d+) board is not supported; .*/, "不支持 $1×$2 的棋盘，只支持 3×3 和 4×4"],
  [/the board is (\d)x\d, but the goal is (\d)x\d/, "棋盘是 $1×$1，目标却是 $2×$2"],
  [/(.+) is neither a tile nor a sign for the gap/, "$1 既不是方块，也不是空格的记号"],
  [/there is no board in (.+); write one like (.+)/, "$1 中没有棋盘；请写成 $2 的样子"],
  [/(.+) is not a move number from 0 to (.+)/, "$1 不是 0 到 $2 之间的步数"],
  [/a (\d+)x(\d+) panel has room for (\d+) discs, not (\d+)/, "$1×$2 的点阵最多显示 $3 个盘，放不下 $4 个"],
  [/the lesson is open in (\d+) other pages; .*/, "已有 $1 个页面打开了课堂，请关闭其中一个"],
  [/the solver (stopped|is busy); please try again/, "求解程序暂时不可用，请重试"],
  [/^read as /, "理解为："],
  [/moves from peg to peg/, "从一根柱子移到另一根"],
  [/pegs counted from (\d) \(\d is A\)/g, "柱子从 $1 开始编号（$1 是 A）"],
  [/, with discs counted from 0/g, "，盘从 0 开始编号"],
  [/(?<=：|as )tiles\b/g, "方块编号"],
  [/tile directions/g, "方块移动的方向"],
  [/gap directions/g, "空格移动的方向"],
  [/, with run lengths/g, "，带重复次数"],
  [/the boards after each move/, "每一步之后的棋盘"],
  [/; it fits as well as /, "；也可以理解为"],
  [/; no moves on lines? (.+)/, "；第 $1 行没有移动步骤"],
];

// What has no translation stays in English, so that no cause is ever lost.
export function explained(message) {
  if (language() === "en") return message.replace(/^./, (letter) => letter.toUpperCase());
  return CHINESE.reduce((text, [english, chinese]) => text.replace(english, chinese), message);
}
