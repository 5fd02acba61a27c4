import { chancesBy, designFeatures, type FitModel } from '@/lib/repo/fit/fit-model'
import { logistic } from '@/lib/repo/rank/network'
import { type Example, trainNetwork, type Training } from '../train-network'
import type { DesignKind, FitSample } from './fit-samples'

const FILE_TRAINING: Training = { hiddenUnits: 6, epochs: 8, learningRate: 0.01, decay: 1e-3 }
const DESIGN_TRAINING: Training = { hiddenUnits: 0, epochs: 10, learningRate: 0.03, decay: 3e-4 }
const OMISSION_TRAINING: Training = { hiddenUnits: 4, epochs: 4, learningRate: 0.01, decay: 2e-3 }

const RIGHT: DesignKind[] = ['real', 'complete']
const WRONG: DesignKind[] = ['elsewhere', 'next-door', 'complete-wrong']
const SHORT: DesignKind[] = ['one-short', 'short', 'complete-short']

const ofKinds = (samples: readonly FitSample[], ...kinds: DesignKind[]): FitSample[] =>
  samples.filter(({ kind }) => kinds.includes(kind))

/** A label of null is not known, and teaches nothing. */
const towards =
  (labels: readonly (boolean | null)[]): Example['slopes'] =>
  (outputs) =>
    outputs.map((output, row) => (labels[row] === null ? 0 : logistic(output) - Number(labels[row])))

/** Fits the judgement of each file, then that of the whole design, and that of what is left out. */
export function trainFit(samples: readonly FitSample[]): FitModel {
  const file = trainNetwork(
    ofKinds(samples, ...RIGHT, ...WRONG, 'one-extra').map(({ observation, planned }) => ({
      table: observation.planned,
      weight: 1 / Math.sqrt(planned.length),
      slopes: towards(planned.map(({ isReal }) => isReal)),
    })),
    FILE_TRAINING,
  )
  // A design of one file has no rest to be right, so it teaches what the request alone says.
  const alone = ofKinds(samples, 'real', 'elsewhere').filter(({ planned }) => planned.length === 1)
  const amongRight = trainNetwork(
    [...ofKinds(samples, 'one-extra', 'complete'), ...alone].map(({ observation, planned }) => ({
      table: observation.planned,
      weight: 1,
      slopes: towards(planned.map(({ isReal }) => isReal)),
    })),
    { ...FILE_TRAINING, hiddenUnits: 0 },
  )
  const design = trainNetwork(
    ofKinds(samples, ...RIGHT, ...WRONG).map(({ observation, kind }) => ({
      table: designFeatures(observation, chancesBy(file, observation.planned)),
      weight: RIGHT.includes(kind) ? 2 : 1,
      slopes: towards([RIGHT.includes(kind)]),
    })),
    DESIGN_TRAINING,
  )
  const omission = trainNetwork(
    ofKinds(samples, ...SHORT, ...RIGHT).map(({ observation, candidates, isComplete }) => ({
      table: observation.candidates,
      weight: 1,
      slopes: towards(candidates.map(({ isReal, group }) => (isComplete || group === 'source' ? isReal : null))),
    })),
    OMISSION_TRAINING,
  )
  return { file, amongRight, design, omission }
}
