// Runs a script (`node tether.mjs SCRIPT ARGS...`) that ends with its parent, however the parent ends.
// The parent makes this process a group leader and holds the other end of its standard input.
import { pathToFileURL } from 'node:url'

const GRACE_MS = 5000

process.stdin.once('close', () => {
  // Whatever was reading the output has probably gone too.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined)
  process.kill(-process.pid, 'SIGTERM')
  setTimeout(() => process.kill(-process.pid, 'SIGKILL'), GRACE_MS)
})
process.stdin.resume().unref()

process.argv.splice(1, 1)
await import(pathToFileURL(process.argv[1] ?? '').href)
