import picomatch from 'picomatch'
import { readClaimedPath, type ClaimedPath } from '@/lib/engine/artifacts/claimed-path'

/** Whether a file is the claimed one, lies in the claimed folder or fits the claimed glob. */
export function coveredBy({ kind, path }: ClaimedPath): (file: string) => boolean {
  if (kind === 'outside' || kind === 'empty') return () => false
  if (kind !== 'glob') return (file) => file === path || file.startsWith(`${path}/`)
  // Brackets and parentheses are parts of names here. A run of stars means no more than two, and costs far more.
  const glob = path.replace(/[[\]()!+@|]/g, '\\$&').replace(/\*{3,}/g, '**')
  const fits = picomatch(glob, { dot: true, noextglob: true })
  return (file) => file === path || fits(file)
}

/** The paths of one commit. */
export class PathTree {
  readonly files: ReadonlySet<string>
  readonly folders = new Set<string>()
  /** Files whose names are changed by being read as typed text, such as `a\b` or `notes:12`, by what they become. */
  private readonly byTidiedName = new Map<string, string>()

  constructor(paths: Iterable<string>) {
    this.files = new Set(paths)
    for (const path of this.files) {
      if (/[^\w./-]/.test(path)) this.rememberTidied(path)
      for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
        if (this.folders.has(path.slice(0, end))) break
        this.folders.add(path.slice(0, end))
      }
    }
  }

  private rememberTidied(path: string): void {
    const tidied = readClaimedPath(path).path
    if (tidied !== path) this.byTidiedName.set(tidied, path)
  }

  /** The files that a claimed path stands for. */
  expand(claimed: ClaimedPath): string[] {
    if (claimed.kind === 'outside') return []
    if (this.files.has(claimed.path)) return [claimed.path]
    const untidy = this.byTidiedName.get(claimed.path)
    if (untidy !== undefined && !this.folders.has(claimed.path)) return [untidy]
    if (claimed.kind !== 'glob' && !this.folders.has(claimed.path)) return []
    return [...this.files].filter(coveredBy(claimed))
  }

  /** A file, link or submodule that stands where `path` needs a folder. */
  fileAbove(path: string): string | null {
    for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) {
      if (this.files.has(path.slice(0, end))) return path.slice(0, end)
    }
    return null
  }
}
