import { parser } from '@lezer/python'
import { lineAt, Unreadable } from '../../platform/unreadable'

type Node = ReturnType<typeof parser.parse>['topNode']

/** An argument as it is written. Undefined stands for anything that only running the file would give. */
export type Value = string | undefined | Value[]

export interface Call {
  name: string
  text: string
  /** It is a statement of the file itself, so it runs exactly once. */
  isPlain: boolean
  /** Those with no name are under their position. `*args` and `**kwargs` are under `*`. */
  args: Map<string | number, Value>
}

const PUNCTUATION = ['(', ')', '[', ']', ',', 'Comment']
const ESCAPES: Record<string, string> = {
  n: '\n',
  t: '\t',
  r: '\r',
  '\n': '',
  '\\': '\\',
  '"': '"',
  "'": "'",
}

function childrenOf(node: Node | null): Node[] {
  const children: Node[] = []
  for (let child = node?.firstChild; child; child = child.nextSibling) children.push(child)
  return children
}

function stringOf(literal: string): string | undefined {
  const [, raw, , body] = /^(r?)("""|'''|"|')(.*)\2$/s.exec(literal) ?? []
  if (raw || body === undefined) return body
  const pieces = body.split(/\\(.)/s).map((piece, index) => (index % 2 ? ESCAPES[piece] : piece))
  return pieces.includes(undefined) ? undefined : pieces.join('')
}

/**
 * Reads the calls in a Starlark file, whose syntax is a part of Python's. Nothing is run.
 * `strings` are those outside its plain calls: what its variables and loops may hold.
 */
export function readStarlark(source: string): { calls: Call[]; strings: string[] } {
  const textOf = ({ from, to }: Node): string => source.slice(from, to)

  function written(node: Node): Value {
    if (node.name === 'String') return stringOf(textOf(node))
    if (node.name !== 'ArrayExpression') return undefined
    return childrenOf(node).flatMap((item) => (PUNCTUATION.includes(item.name) ? [] : [written(item)]))
  }

  function argumentsOf(call: Node): Call['args'] {
    const args: Call['args'] = new Map()
    const items = childrenOf(call.getChild('ArgList')).filter(({ name }) => !PUNCTUATION.includes(name))
    for (let item = items.shift(); item; item = items.shift()) {
      if (item.name.startsWith('*')) args.set('*', void items.shift())
      else if (items[0]?.name !== 'AssignOp') args.set(args.size, written(item))
      else args.set(textOf(item), items.splice(0, 2).map(written)[1])
    }
    return args
  }

  const calls: Call[] = []
  const strings: string[] = []
  let literalUntil = 0
  parser.parse(source).iterate({
    enter({ node }) {
      if (node.type.isError) throw new Unreadable('it is not valid Starlark', lineAt(source, node.from))
      if (node.name === 'String' && node.from >= literalUntil) strings.push(stringOf(textOf(node)) ?? '')
      // Under another name, or redefined, it may make any rule.
      if (
        node.name === 'VariableName' &&
        textOf(node) === 'prefix_rule' &&
        node.parent?.name !== 'CallExpression'
      )
        calls.push({
          name: 'prefix_rule',
          text: textOf(node.parent ?? node),
          isPlain: true,
          args: new Map([['*', undefined]]),
        })
      if (node.name !== 'CallExpression' || !node.firstChild) return
      const isPlain = [[], ['StatementGroup']].some((group) =>
        node.matchContext(['Script', ...group, 'ExpressionStatement']),
      )
      const call = { name: textOf(node.firstChild), text: textOf(node), isPlain, args: argumentsOf(node) }
      calls.push(call)
      if (isPlain && call.name === 'prefix_rule' && [...call.args.values()].every(isWrittenOut))
        literalUntil = node.to
    },
  })
  return { calls, strings }
}

const isWrittenOut = (value: Value): boolean =>
  Array.isArray(value) ? value.every(isWrittenOut) : value !== undefined
