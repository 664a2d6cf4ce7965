// The C program, and the way into its memory.

/** @type {Program} */
export let program;

/** @type {Runtime} */
export let runtime;

/** @param {string} base64 */
export function bytesOfBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return bytes;
}

/**
 * @param {string} base64 the WebAssembly
 * @param {WebAssembly.ModuleImports} page the functions that C declares with FROM_PAGE
 * @param {Record<string, string>} environment
 */
export async function loadProgram(base64, page, environment) {
  const module = await WebAssembly.compile(bytesOfBase64(base64));
  runtime = await new Promise((resolve, reject) => {
    const settings = {
      /** @type {(imports: WebAssembly.Imports, done: (made: object) => void) => object} */
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(module, { ...imports, page }).then((instance) => {
          program = /** @type {Program} */ (/** @type {unknown} */ (instance.exports));
          done(instance);
        }).catch(reject);
        return {};
      },
      stdin: () => null, // or the file "-" would be asked for in a prompt
      preRun: [(/** @type {Runtime} */ early) => Object.assign(early.ENV, environment)],
    };
    createRuntime(settings).then(resolve);
  });
}

/**
 * A view of the memory. It lasts only until C is called again, since the memory may grow.
 * @param {Pointer} pointer
 * @param {number} [length]
 */
export function bytesAt(pointer, length) {
  return new Uint8Array(program.memory.buffer, pointer, length);
}

/**
 * Likewise.
 * @param {Pointer} pointer
 * @param {number} count
 */
export function intsAt(pointer, count) {
  return new Int32Array(program.memory.buffer, pointer, count);
}

/** @param {Pointer} pointer */
export function textAt(pointer) {
  const bytes = bytesAt(pointer);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/**
 * Returns a copy that the caller frees, or 0 if memory runs out.
 * @param {Uint8Array} bytes
 */
export function copyToProgram(bytes) {
  const pointer = program.malloc(bytes.length);
  if (pointer) {
    bytesAt(pointer).set(bytes);
  }
  return pointer;
}

/**
 * Lends C a copy of the text, unless memory runs out.
 * @param {string} text
 * @param {(pointer: Pointer) => void} use
 */
export function withText(text, use) {
  const pointer = copyToProgram(new TextEncoder().encode(`${text}\0`));
  if (pointer) {
    use(pointer);
    program.free(pointer);
  }
}
