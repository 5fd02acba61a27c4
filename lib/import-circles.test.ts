import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { graphlib } from '@dagrejs/dagre'
import ts from 'typescript'
import { expect, test } from 'vitest'

const IS_NOT_SOURCE = /database\/generated\/|\.test\.|\/testing\//

test('no source files import each other in a circle, even for types', () => {
  const files = ['app', 'components', 'lib']
    .flatMap((top) => readdirSync(top, { recursive: true }).map((path) => `${top}/${path}`))
    .filter((path) => /\.tsx?$/.test(path) && !IS_NOT_SOURCE.test(path))
  const fileOf = new Map(files.map((file) => [file.replace(/\.tsx?$/, ''), file]))
  const graph = new graphlib.Graph()
  for (const file of files) {
    for (const { fileName } of ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles) {
      const path = fileName.startsWith('.') ? posix.join(posix.dirname(file), fileName) : fileName.replace(/^@\//, '')
      const imported = fileOf.get(path)
      if (imported) graph.setEdge(file, imported)
    }
  }
  expect(graph.edgeCount()).toBeGreaterThan(files.length)
  expect(graphlib.alg.findCycles(graph)).toEqual([])
})
