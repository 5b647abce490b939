// Starts one program from Windows' side, with real pipes: Wine cannot hand it those of a Unix parent.
import { spawn } from 'node:child_process'
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'

const job = process.argv[2]
const { command, args, input, env, ...options } = JSON.parse(readFileSync(job, 'utf8'))
const { SystemRoot, ComSpec, PATHEXT, TEMP } = process.env
const child = spawn(command, args, { ...options, env: { SystemRoot, ComSpec, PATHEXT, TEMP, ...env } })
writeFileSync(`${job}.pid`, String(child.pid))
for (const name of ['stdout', 'stderr'])
  child[name].on('data', (chunk) => appendFileSync(`${job}.${name}`, chunk))
child.stdin.on('error', () => {}).end(input)
child.on('error', (cause) => appendFileSync(`${job}.stderr`, cause.message))
child.on('close', (code) => writeFileSync(`${job}.code`, String(code)))
