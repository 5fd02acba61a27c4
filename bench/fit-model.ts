import { logistic } from '@/lib/repo/rank/network'
import { type Model, rankCandidates } from '@/lib/repo/rank/verdict'
import { grouped } from './random'
import { type Form, isOwn, type Sample } from './sample'
import { type Example, trainNetwork, type Training } from './train-network'

const RANK_TRAINING: Training = { hiddenUnits: 12, epochs: 8, learningRate: 0.006, decay: 2e-3 }
const BELONGS_TRAINING: Training = { hiddenUnits: 12, epochs: 20, learningRate: 0.012, decay: 3e-4 }
const FOUND_TRAINING: Training = { hiddenUnits: 0, epochs: 20, learningRate: 0.02, decay: 3e-4 }
/** Such requests are few among the samples, and common in use. */
const NOVEL_BELONGS_WEIGHT = 2
const RANK_WEIGHT_OF_FORM: Record<Form, number> = { whole: 1, short: 0.1, tiny: 0.2, mixed: 0, novel: 0.15 }

/** Each gold file should beat all the other candidates; gold files do not compete with each other. */
function rankingSlopes(gold: readonly number[], outputs: readonly number[]): number[] {
  const top = Math.max(...outputs)
  const powers = outputs.map((output) => Math.exp(output - top) + 1e-12)
  const rivals = powers.reduce((sum, power, row) => sum + (gold.includes(row) ? 0 : power), 0)
  const pressure = gold.reduce((sum, row) => sum + 1 / (rivals + (powers[row] ?? 0)), 0)
  return powers.map((power, row) => (gold.includes(row) ? -rivals / (rivals + power) : power * pressure) / gold.length)
}

const towards =
  (isTrue: boolean): Example['slopes'] =>
  (outputs) =>
    outputs.map((output) => logistic(output) - Number(isTrue))

/** Fits the ranking, then the two judgements of how far to trust it. */
export function fitModel(samples: readonly Sample[]): Model {
  // A small set, such as real issues beside mined commits, must not be drowned by a large one.
  const sets = grouped(samples, ({ set }) => set)
  const weightOf = ({ set }: Sample): number => 1 / Math.sqrt(sets.get(set)?.length ?? 1)

  const rank = trainNetwork(
    samples.flatMap((sample) => {
      const gold = sample.gold.filter((row) => row >= 0)
      if (gold.length === 0) return []
      const weight = weightOf(sample) * RANK_WEIGHT_OF_FORM[sample.form]
      return { table: sample.observation.candidates, weight, slopes: (outputs) => rankingSlopes(gold, outputs) }
    }),
    RANK_TRAINING,
  )
  const ranked = samples.map((sample) => {
    const { order, features } = rankCandidates(rank, sample.observation)
    const isFound = order.slice(0, 5).some((row) => sample.gold.includes(row))
    return { sample, isFound, table: features, weight: weightOf(sample) }
  })
  const belongs = ranked.map(({ sample, table, weight }) => ({
    table,
    weight: weight * (sample.form === 'novel' ? NOVEL_BELONGS_WEIGHT : 1),
    slopes: towards(isOwn(sample)),
  }))
  const found = ranked.filter(({ sample }) => isOwn(sample)).map((row) => ({ ...row, slopes: towards(row.isFound) }))
  return { rank, belongs: trainNetwork(belongs, BELONGS_TRAINING), found: trainNetwork(found, FOUND_TRAINING) }
}
