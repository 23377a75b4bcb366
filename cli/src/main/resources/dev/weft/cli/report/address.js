// Every view is in the page's address, so reloading, going back and sending a link all work.
// The links of the page hold only what they change.

/** Each of these says where the drawing is, so a link that has one replaces them all. */
const PLACE_KEYS = ['whole', 'group', 'node', 'port', 'finding', 'search', 'zoom'];

/**
 * @param {!Object<string, (string|number)>} change
 * @return {string}
 */
function hrefOf(change) {
  return `#${new URLSearchParams(/** @type {?} */ (change))}`;
}

class Address {
  /** @param {function(): void} onChange */
  constructor(onChange) {
    /** @private {!URLSearchParams} */ this.view_ = new URLSearchParams(location.hash.slice(1));
    /** @private @const */ this.onChange_ = onChange;
    window.addEventListener('popstate', () => {
      this.view_ = new URLSearchParams(location.hash.slice(1));
      onChange();
    });
    document.addEventListener('click', (/** ? */ event) => {
      const link = event.target.closest('a[href^="#"]');
      if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
        event.preventDefault();
        this.go(link.getAttribute('href'));
      }
    });
  }

  /**
   * @param {string} key
   * @return {?string}
   */
  get(key) {
    return this.view_.get(key);
  }

  /**
   * @param {string} key
   * @return {!Array<number>} empty unless its value is numbers between commas
   */
  numbers(key) {
    const numbers = (this.get(key) || '?').split(',').map(Number);
    return numbers.every(Number.isFinite) ? numbers : [];
  }

  /**
   * Shows another view.
   * @param {string} href
   * @param {boolean=} replaces whether Back is to skip the present one
   */
  go(href, replaces = false) {
    const change = new URLSearchParams(href.slice(1));
    if (PLACE_KEYS.some((key) => change.has(key))) {
      PLACE_KEYS.forEach((key) => this.view_.delete(key));
    }
    change.forEach((value, key) => key === 'whole' || this.view_.set(key, value));
    const hash = `#${this.view_}`;
    if (replaces || hash === (location.hash || '#')) {
      history.replaceState(null, '', hash);
    } else {
      history.pushState(null, '', hash);
    }
    this.onChange_();
  }

  /**
   * Records what the page shows already.
   * @param {string} key
   * @param {?string} value
   */
  note(key, value) {
    if (value === this.get(key)) return;
    if (value === null) {
      this.view_.delete(key);
    } else {
      this.view_.set(key, value);
    }
    history.replaceState(null, '', `#${this.view_}`);
  }
}
