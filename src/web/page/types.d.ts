// The shapes of what C and Emscripten give the page. A pointer is an address in the program's memory.
type Pointer = number;

/** The functions that C declares with FOR_PAGE. A C `bool` comes back as 0 or 1. */
interface Program {
  memory: WebAssembly.Memory;
  malloc(size: number): Pointer;
  free(pointer: Pointer): void;
  tick(width: number, height: number, seconds: number, mustDraw: boolean): number;
  deliver(kind: number, key: number, modifiers: number, repeated: boolean, text: Pointer,
    x: number, y: number, secondary: boolean, clicks: number, notches: number): void;
  setDevice(pixelRatio: number, touched: boolean): void;
  touch(kind: number, finger: number, x: number, y: number, seconds: number): void;
  runJobs(): number;
  describe(): Pointer;
  resume(ownFolder: Pointer): void;
  keep(isClosing: boolean): number;
  tell(news: number, text: Pointer): void;
}

/** Emscripten's side of the C library. Its files are in memory. */
interface Runtime {
  callMain(options: string[]): void;
  ENV: Record<string, string>;
  FS: {
    chdir(path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
    unlink(path: string): void;
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    analyzePath(path: string): { object: { isFolder: boolean } | null };
    lookupPath(path: string): { path: string };
  };
}

declare function createRuntime(settings: object): Promise<Runtime>;

/** In the picture's pixels. */
interface Rect { x: number; y: number; width: number; height: number }

/** What src/web/describe.c tells. A control's id and value are its Action. */
interface ScreenDescription {
  notice: string;
  activity: 'moving' | 'still';
  controls: { id: number; value: number; rect: Rect; pane?: Rect }[];
}

/** For tests, and for whoever opens the browser's console. */
declare var gridtown: {
  describe(): ScreenDescription;
  open(files: File[]): Promise<void>;
};
