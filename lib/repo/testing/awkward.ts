import { mkdir, symlink, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { TestRepository } from './make-repository'

/** Not UTF-8 on disk: `%E9` is that byte. */
const LATIN_NAMES = ['src/caf%E9.ts', 'src/caf%E8.ts']

export const ODD_PATHS = [
  'src/two  words.ts',
  'src/line\nbreak.ts',
  '--output=x.ts',
  ':(glob)colon.ts',
  'src/请求/حساب.ts',
  'src/st*r?[a]{b,c}.ts',
  'src/`tick`.ts',
  `src/it's "quoted".ts`,
  'src/100%25 #1&a=b+c.ts',
  'src/back\\slash.ts',
  ...LATIN_NAMES,
]

export const oddSource = (at: number) => `export function refundVoucher${at}() {\n  return ${at}\n}\n`

const ENCODED = {
  'src/wide.ts': Buffer.from('\uFEFFexport const wombat = "größe"\n', 'utf16le'),
  'src/latin.ts': Buffer.from('export const numbat = "crème brûlée"\n', 'latin1'),
  'src/kana.ts': Buffer.from('export const quokka = "\x83\x4e\x81\x5b\x83\x7c\x83\x93"\n', 'latin1'),
}

/** Writes a file into the work tree, by its path as Groundplan spells it. */
export function writeOdd({ dir }: TestRepository, path: string, content: string) {
  const name = LATIN_NAMES.includes(path) ? Buffer.from(unescape(path), 'latin1') : Buffer.from(path)
  return writeFile(Buffer.concat([Buffer.from(`${dir}/`), name]), content)
}

/** Commits odd names, other encodings, a link, an LFS pointer and a submodule. */
export async function makeAwkward(repository: TestRepository) {
  await mkdir(join(repository.dir, 'src/请求'), { recursive: true })
  for (const [at, path] of ODD_PATHS.entries()) await writeOdd(repository, path, oddSource(at))
  await symlink('../../outside.ts', join(repository.dir, 'src/link.ts'))
  await mkdir(join(repository.dir, 'vendor/pdf'), { recursive: true })
  await repository.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},vendor/pdf`)
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 5000000\n`
  return repository.commit({ ...ENCODED, 'src/table.ts': pointer })
}
