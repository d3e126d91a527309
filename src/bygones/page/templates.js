/** The syntax of a message, as `core/templates.py` reads it for Python's. */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {boolean} opens Whether it is written with a capital, as it opens a sentence.
 * @property {string} spec
 * @property {Map<string, string>} forms By key.
 */

/**
 * @param {string} template
 * @returns {(string | Field)[]}
 */
export function parsed(template) {
  return split(template, (sign, depth) => depth === 0 && "{}".includes(sign)).map((part, n) => {
    if (n % 2 === 0) return part;
    const [name] = part.split(":", 1);
    const spec = part.slice(name.length + 1);
    return { name: name.toLowerCase(), opens: /^[A-Z]/.test(name), spec, forms: formsOf(spec) };
  });
}

/** @param {string} spec */
function formsOf(spec) {
  const forms = split(spec, (sign, depth) => depth === 0 && sign === "|");
  const keyed = forms.map((form) => /^([\w-]+)=(.*)$/s.exec(form));
  if (keyed.every((found) => found !== null)) return new Map(keyed.map(([, k, v]) => [k, v]));
  return new Map(forms.length > 1 ? forms.map((form, n) => [n ? "other" : "one", form]) : []);
}

/**
 * @param {string} text
 * @param {(sign: string, depth: number) => boolean} parts A brace has the depth outside it.
 */
function split(text, parts) {
  const pieces = [""];
  let depth = 0;
  for (const sign of text) {
    if (sign === "}") depth--;
    if (parts(sign, depth)) pieces.push("");
    else pieces[pieces.length - 1] += sign;
    if (sign === "{") depth++;
  }
  return pieces;
}
