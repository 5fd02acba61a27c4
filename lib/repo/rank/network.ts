import type { Features } from './file-features'

/** A linear model with one small hidden layer beside it. */
export interface Network {
  /** By feature: its direct weight, then its weight in each hidden unit. */
  inputs: Record<string, number[]>
  /** The output's bias, then each hidden unit's. */
  biases: number[]
  /** Each hidden unit's weight in the output. */
  outputs: number[]
}

export function evaluate({ inputs, biases, outputs }: Network, features: Features): number {
  const sums = [...biases]
  for (const name in features) {
    const value = features[name] ?? 0
    const weights = value === 0 ? undefined : inputs[name]
    if (weights)
      for (let unit = 0; unit < sums.length; unit++) sums[unit] = (sums[unit] ?? 0) + value * (weights[unit] ?? 0)
  }
  return outputs.reduce((total, weight, unit) => total + weight * Math.max(0, sums[unit + 1] ?? 0), sums[0] ?? 0)
}

export const logistic = (value: number): number => 1 / (1 + Math.exp(-value))

export function softmax(values: readonly number[]): number[] {
  const top = Math.max(...values)
  const powers = values.map((value) => Math.exp(value - top))
  const total = powers.reduce((sum, power) => sum + power, 0)
  return powers.map((power) => power / total)
}
