import { createHash } from 'node:crypto'
import { open, readdir, stat } from 'node:fs/promises'
import path from 'node:path'

const CHECKSUM_BYTES = 20

/** For each clone, its files that were found whole, each with its size and time. */
const verified = new Map<string, Set<string>>()

/** A pack and its index each end in the SHA-1 of all before it. */
async function matchesChecksum(file: string, size: number): Promise<boolean> {
  if (size <= CHECKSUM_BYTES) return false
  const handle = await open(file)
  try {
    const hash = createHash('sha1')
    const end = size - CHECKSUM_BYTES
    for await (const chunk of handle.createReadStream({ end: end - 1, autoClose: false })) hash.update(chunk as Buffer)
    const { buffer } = await handle.read(Buffer.alloc(CHECKSUM_BYTES), 0, CHECKSUM_BYTES, end)
    return hash.digest().equals(buffer)
  } finally {
    await handle.close()
  }
}

/**
 * Whether a clone's packs of up to `mostBytes` are as git wrote them. git itself notices spoiled bytes only when it
 * reads that very object. A process reads each pack once, and again if it has changed.
 */
export async function hasWholePacks(gitDir: string, mostBytes = Infinity): Promise<boolean> {
  const folder = path.join(gitDir, 'objects', 'pack')
  const names = await readdir(folder).catch(() => [])
  const [known, whole] = [verified.get(gitDir), new Set<string>()]
  for (const name of names.filter((each) => /^pack-\w+\.(?:pack|idx)$/.test(each))) {
    try {
      const { size, mtimeMs } = await stat(path.join(folder, name))
      const version = `${name} ${size} ${mtimeMs}`
      if (!known?.has(version)) {
        if (size > mostBytes) continue
        if (!(await matchesChecksum(path.join(folder, name), size))) return false
      }
      whole.add(version)
    } catch (error) {
      // Another process has just joined the packs.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
    }
  }
  verified.set(gitDir, whole)
  return true
}
