import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { pathsOf } from '@/lib/engine/tasks/unit-rows'
import { folderOf, nameOf } from '@/lib/text/paths'

/** All that a text might call these units and their files by: labels, paths, file names and folders. */
export function namesOf(units: Pick<Unit, 'number' | 'files'>[]): Set<string> {
  const names = new Set(units.map(unitLabel))
  for (const unit of units) {
    for (const intent of new Set(unit.files.map((file) => file.intent))) {
      for (const path of pathsOf(unit, intent)) {
        // A top folder, or a name with no extension, is too often a plain word.
        for (let place = path; place.includes('/'); place = folderOf(place)) names.add(place.replace(/\/$/, ''))
        if (/\.\w+$/.test(path)) names.add(nameOf(path)).add(path.split('/').slice(-2).join('/'))
      }
    }
  }
  return names
}

/** Whether the name stands in the text by itself, and not as part of a longer path or word. */
export function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const before = text.slice(Math.max(0, at - 1), at)
    const after = text.slice(at + name.length, at + name.length + 2)
    if (!/[\p{L}\p{N}_./-]/u.test(before) && !/^[./-]?[\p{L}\p{N}_]/u.test(after)) return true
  }
  return false
}
