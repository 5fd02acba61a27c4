import mermaid from 'mermaid'
import { expect, test } from 'vitest'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { diagramOf } from './diagram'

test('Mermaid reads the diagram, whatever the paths hold', async () => {
  const paths = ['app/(shop)/[id]/page.tsx', 'src/"a"<b>#;%%`end`.ts']
  const units = [
    ...paths.map((path, index) => makeUnit(index + 1, { files: [{ path, intent: 'create' }] })),
    makeUnit(3, { files: [], dependsOn: ['u1'] }),
  ]
  const diagram = diagramOf({ units, fileNotes: [{ path: paths[1], why: '', uses: [paths[0]] }] })
  expect(diagram).toContain('f1 --> f0')
  expect(diagram).toContain('U3 --> U1')
  expect(await mermaid.parse(diagram)).toMatchObject({ diagramType: expect.stringContaining('flowchart') })
})
