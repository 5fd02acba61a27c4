// Runs a script (`node tether.mjs SCRIPT ARGS...`) that ends with its parent, however the parent ends.
// The parent makes this process a group leader and holds the other end of its standard input.
import { pathToFileURL } from 'node:url'

const GRACE_MS = 5000

process.stdin.once('close', () => {
  // Whatever was reading the output has probably gone too.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined)
  const killGroup = () => process.kill(-process.pid, 'SIGKILL')
  process.once('exit', killGroup)
  setTimeout(killGroup, GRACE_MS)
  // A script with no handler would die of the signal at once, and leave its children behind.
  if (process.listenerCount('SIGTERM') === 0) killGroup()
  process.kill(process.pid, 'SIGTERM')
})
process.stdin.resume().unref()

process.argv.splice(1, 1)
await import(pathToFileURL(process.argv[1] ?? '').href)
