// Boards for the lesson.

import { FIRST } from "./searches.js";

export const EXAMPLES = {
  first: FIRST.start,
  easy: "4 1 3/7 2 6/0 5 8",
  small: "4 1 2/5 3 0",
  medium: "2 6 3/7 0 5/1 8 4",
  hardest: "8 6 7/2 5 4/3 0 1",
  fifteen: "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12",
  swap: "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0",
};
