import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'

const NOT_SHIPPED = /^(testing|generated|\..*|.*\.test\.tsx?)$/

function* filesIn(root: string, place: string): Generator<string> {
  const stats = statSync(path.join(root, place), { throwIfNoEntry: false })
  if (stats?.isFile()) yield place
  if (!stats?.isDirectory()) return
  for (const name of readdirSync(path.join(root, place)).sort()) {
    if (name === '.well-known' || !NOT_SHIPPED.test(name)) yield* filesIn(root, `${place}/${name}`)
  }
}

/** Names the contents of some files and folders, tests aside. It is the same in every checkout of one commit. */
export function fingerprint(root: string, places: string[]): string {
  const hash = createHash('sha256')
  for (const file of places.flatMap((place) => [...filesIn(root, place)])) {
    const contents = readFileSync(path.join(root, file))
    hash.update(`${file}\0${contents.length}\0`).update(contents)
  }
  return hash.digest('hex').slice(0, 16)
}
