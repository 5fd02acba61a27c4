import { existsSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

function nearestPackage(folder: string): string {
  const parent = path.dirname(folder)
  return parent === folder || existsSync(path.join(folder, 'package.json')) ? folder : nearestPackage(parent)
}

/** The checkout, whether this code runs from its source or from a bundle in dist/. */
export const projectRoot = nearestPackage(path.dirname(fileURLToPath(import.meta.url)))

export const migrationsFolder = path.join(projectRoot, 'prisma', 'migrations')
