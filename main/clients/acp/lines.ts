import type { Readable, Writable } from 'node:stream'

const LINE_FEED = 0x0a

/** Each line with its break, as bytes, and then whatever follows the last break. */
export async function* linesOf(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let begun: Buffer[] = []
  for await (const chunk of source) {
    let start = 0
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      yield Buffer.concat([...begun, chunk.subarray(start, end + 1)])
      begun = []
      start = end + 1
    }
    if (start < chunk.length) begun.push(chunk.subarray(start))
  }
  if (begun.length > 0) yield Buffer.concat(begun)
}

/** One of the two programs that the proxy stands between. */
export class Peer {
  #isMidLine = false

  constructor(
    readonly output: Readable,
    readonly input: Writable,
  ) {
    input.on('error', () => {})
  }

  get isListening(): boolean {
    return this.input.writable
  }

  /** Bytes go as they are, and anything else as a line of JSON. */
  send(what: Buffer | object): void {
    if (!this.isListening) return
    const line = Buffer.isBuffer(what) ? what : Buffer.from(`${JSON.stringify(what)}\n`)
    if (this.#isMidLine) this.input.write('\n')
    this.input.write(line)
    this.#isMidLine = line.at(-1) !== LINE_FEED
  }

  /** Resolves once it has taken what it was sent, or never will. */
  async caughtUp(): Promise<void> {
    if (!this.isListening || !this.input.writableNeedDrain) return
    await new Promise((resolve) => this.input.write('', resolve))
  }
}
