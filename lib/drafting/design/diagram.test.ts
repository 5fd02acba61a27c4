import mermaid from 'mermaid'
import { expect, test } from 'vitest'
import { unit } from '@/lib/engine/assessment/testing/artifacts'
import { snapshotOf } from '@/lib/drafting/testing/shop'
import { diagramOf } from './diagram'

test('Mermaid reads the diagram, whatever the paths hold', async () => {
  const paths = ['app/(shop)/[id]/page.tsx', 'src/"a"<b>#;%%`end`.ts']
  const files = paths.map((path, index) => ({
    path,
    intent: 'create',
    role: 'core',
    why: '',
    needs: paths.slice(0, index),
  }))
  const diagram = diagramOf([unit(1, [paths[0]]), unit(2, [paths[1]])], files, await snapshotOf({}))
  expect(diagram).toContain('f1 --> f0')
  expect(await mermaid.parse(diagram)).toMatchObject({ diagramType: expect.stringContaining('flowchart') })
})
