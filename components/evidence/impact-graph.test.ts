import { expect, test } from 'vitest'
import type { Impact, ImpactedFile } from '@/lib/engine/gates/evidence'
import { impactGraph, NODE_HEIGHT, NODE_WIDTH } from './impact-graph'

function file(path: string, changes: Partial<ImpactedFile> = {}): ImpactedFile {
  const untouched = { tests: [], testCount: 0, missingCompanions: [], imports: [], owners: [] }
  const importers = { direct: 0, transitive: 0, nearest: [] }
  return {
    path,
    intent: 'modify',
    unitLabels: ['U1'],
    exists: true,
    importers,
    risk: { level: 'LOW', reasons: [] },
    ...untouched,
    ...changes,
  }
}
const graphOf = (files: ImpactedFile[]) => impactGraph({ files } as Impact)

test('a planned file stands left of what it reaches, and no two boxes overlap', () => {
  const { nodes } = graphOf([
    file('queue.ts', {
      importers: { direct: 2, transitive: 9, nearest: ['retry.ts', 'constructor'] },
      tests: ['queue.test.ts'],
      missingCompanions: [{ path: 'limits.yml', commits: 4, share: 0.8 }],
    }),
    file('retry.ts', { imports: ['queue.ts'] }),
  ])
  const [queue, ...reached] = nodes
  expect(reached).toMatchObject([
    { kind: 'planned', id: 'retry.ts' },
    { kind: 'companion', path: 'limits.yml' },
    { kind: 'importer', path: 'constructor' },
    { kind: 'test', path: 'queue.test.ts' },
  ])
  for (const node of reached) {
    expect(node.x).toBeGreaterThan(queue.x + NODE_WIDTH)
    expect(reached.filter(({ y }) => Math.abs(y - node.y) < NODE_HEIGHT)).toEqual([node])
  }
})

test('files that import each other are joined once, and a file that tests itself not at all', () => {
  const { edges } = graphOf([file('a.rs', { imports: ['b.rs'], tests: ['a.rs'] }), file('b.rs', { imports: ['a.rs'] })])
  expect(edges).toHaveLength(1)
})

test('a line that passes a column goes round the boxes in it', () => {
  const { nodes, edges } = graphOf([file('a'), file('b', { imports: ['a'] }), file('c', { imports: ['a', 'b'] })])
  const { x, y } = nodes[1]
  const { via } = edges.find(({ from, to }) => from === 'a' && to === 'c')
  expect(via.map((point) => point.x)).toEqual([x, x + NODE_WIDTH])
  expect(Math.abs(via[0].y - (y + NODE_HEIGHT / 2))).toBeGreaterThan(NODE_HEIGHT / 2)
})

test('of many files, the riskiest are drawn', () => {
  const calm = Array.from({ length: 30 }, (_, n) => file(`${n}.ts`))
  const { nodes, drawn } = graphOf([...calm, file('core.ts', { risk: { level: 'HIGH', reasons: [] } })])
  expect(drawn).toBeLessThan(calm.length)
  expect(nodes[0].id).toBe('core.ts')
})
