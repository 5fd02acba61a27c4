import { newUnit, type Design, type Unit } from '@/lib/engine/artifacts/design'
import type { Research, RiskArea, RiskAreaId } from '@/lib/engine/artifacts/research'

export function area(id: RiskAreaId, changes: Partial<RiskArea> = {}): RiskArea {
  return { area: id, confirmedByEvidence: true, evidence: 'Seen.', topic: id, judgement: null, ...changes }
}

export function patterns(...paths: string[]): Research['patterns'] {
  return paths.map((path, index) => ({
    id: `p${index}`,
    summary: path,
    citation: { commit: 'c', path, startLine: 1, endLine: 1, hash: 'h', lines: ['line'] },
  }))
}

export function research(changes: Partial<Research> = {}): Research {
  return {
    summary: '',
    keyTerms: [],
    stack: [],
    constraints: [],
    externalFindings: '',
    patterns: patterns('a.ts', 'b.ts', 'c.ts'),
    patternConfidence: 'HIGH',
    riskAreas: [],
    raisedRisk: null,
    ...changes,
  }
}

/** A file is a path to modify, or `intent path`. */
export function unit(number: number, files: string[], changes: Partial<Unit> = {}): Unit {
  return newUnit({
    id: `u${number}`,
    number,
    name: `Unit ${number}`,
    files: files.map((file) => {
      const [path, intent = 'modify'] = file.split(' ').reverse()
      return { path, intent } as Unit['files'][number]
    }),
    ...changes,
  })
}

export function design(changes: Partial<Design> = {}): Design {
  return {
    approach: '',
    technicalDesign: '',
    alternatives: [],
    rolloutNotes: '',
    units: [unit(1, ['src/a.ts'])],
    nextUnitNumber: 2,
    scoreOverrides: {},
    testExamples: [],
    ...changes,
  }
}
