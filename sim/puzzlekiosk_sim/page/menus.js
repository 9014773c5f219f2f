// A browser leaves the focus on a menu after a click, so the player's next arrow key would change the menu.

const MENUS = "select, [type=radio], [type=range]";
const GAME_KEY = /^(\S|Arrow.*|Page.*|Home|End|Escape)$/;

/**
 * After a menu in one of these parts has been clicked, the next key goes to the game.
 * @param {string} parts a selector
 */
export function passKeysOnFromMenus(parts) {
  /** @type {HTMLElement | null} */
  let clicked = null;

  /** @param {PointerEvent} event */
  function notice({ target }) {
    clicked = /** @type {Element} */ (target).closest(`:is(${parts}) :is(${MENUS})`);
  }

  /** @param {KeyboardEvent} event */
  function passOn(event) {
    if (event.key === "Tab") clicked = null;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!clicked || event.target !== clicked || isShortcut || !GAME_KEY.test(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    clicked.blur();
    document.body.dispatchEvent(new KeyboardEvent("keydown", event));
  }

  addEventListener("pointerdown", notice, { capture: true });
  addEventListener("keydown", passOn, { capture: true });
}
