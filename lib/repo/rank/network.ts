/** A linear model with one small hidden layer beside it. */
export interface Network {
  /** By feature: its direct weight, then its weight in each hidden unit. */
  inputs: Record<string, number[]>
  /** The output's bias, then each hidden unit's. */
  biases: number[]
  /** Each hidden unit's weight in the output. */
  outputs: number[]
}

/** Named numbers that describe one thing. They lie roughly between 0 and 1. */
export type Features = Record<string, number>

/** The features of several things: `values` holds a row for each, in the order of `names`. */
export interface FeatureTable {
  names: readonly string[]
  values: Float32Array
}

export const rowCount = ({ names, values }: FeatureTable): number => values.length / names.length

export const singleRow = (features: Features): FeatureTable => ({
  names: Object.keys(features),
  values: Float32Array.from(Object.values(features)),
})

/** The output for each row. */
export function evaluate({ inputs, biases, outputs }: Network, table: FeatureTable): number[] {
  const { names, values } = table
  const weights = names.map((name) => inputs[name] ?? [])
  const sums = new Float64Array(biases.length)
  return Array.from({ length: rowCount(table) }, (_, row) => {
    sums.set(biases)
    for (let column = 0; column < names.length; column++) {
      const value = values[row * names.length + column] ?? 0
      const own = weights[column] ?? []
      if (value === 0) continue
      for (let unit = 0; unit < own.length; unit++) sums[unit] = (sums[unit] ?? 0) + value * (own[unit] ?? 0)
    }
    return outputs.reduce((total, weight, unit) => total + weight * Math.max(0, sums[unit + 1] ?? 0), sums[0] ?? 0)
  })
}

export const logistic = (value: number): number => 1 / (1 + Math.exp(-value))

export function softmax(values: readonly number[]): number[] {
  const top = Math.max(...values)
  const powers = values.map((value) => Math.exp(value - top))
  const total = powers.reduce((sum, power) => sum + power, 0)
  return powers.map((power) => power / total)
}
