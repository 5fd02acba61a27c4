import { type FeatureTable, type Network, rowCount } from '@/lib/repo/rank/network'
import { seeded, shuffled } from './random'

export interface Example {
  table: FeatureTable
  weight: number
  /** The slope of this example's loss with respect to each row's output. */
  slopes: (outputs: readonly number[]) => number[]
}

export interface Training {
  hiddenUnits: number
  /** More are run over a few examples, to make up `FEWEST_STEPS`. */
  epochs: number
  learningRate: number
  /** Pulls the weights towards zero. */
  decay: number
}

const BATCH = 16
const FEWEST_STEPS = 1500
const SMALL_SLOPE = 0.02
const KEPT_DECIMALS = 4

/** All parameters in one array: a row of `width` for each feature, a row of biases, then a row of output weights. */
class Parameters {
  readonly values: Float64Array
  readonly gradient: Float64Array
  private readonly biasesAt: number
  private readonly outputsAt: number
  private sums = new Float64Array(0)

  constructor(
    readonly features: number,
    readonly width: number,
  ) {
    const random = seeded('weights')
    this.biasesAt = features * width
    this.outputsAt = this.biasesAt + width
    this.values = Float64Array.from({ length: this.outputsAt + width }, (_, at) =>
      at % width === 0 ? 0 : (random() - 0.5) * 0.3,
    )
    this.gradient = new Float64Array(this.values.length)
  }

  forward(inputs: Float32Array): number[] {
    const { features, width, values, biasesAt, outputsAt } = this
    const rows = inputs.length / features
    if (this.sums.length < rows * width) this.sums = new Float64Array(rows * width)
    const { sums } = this
    const outputs: number[] = []
    for (let row = 0; row < rows; row++) {
      let output = 0
      for (let unit = 0; unit < width; unit++) {
        let sum = values[biasesAt + unit] ?? 0
        for (let feature = 0; feature < features; feature++) {
          sum += (inputs[row * features + feature] ?? 0) * (values[feature * width + unit] ?? 0)
        }
        sums[row * width + unit] = sum
        output += unit === 0 ? sum : Math.max(0, sum) * (values[outputsAt + unit] ?? 0)
      }
      outputs.push(output)
    }
    return outputs
  }

  /** Adds to the gradient for one row of the last forward pass. */
  backward(inputs: Float32Array, row: number, slope: number): void {
    const { features, width, values, gradient, sums, biasesAt, outputsAt } = this
    for (let unit = 0; unit < width; unit++) {
      const sum = sums[row * width + unit] ?? 0
      if (unit > 0 && sum <= 0) continue
      if (unit > 0) gradient[outputsAt + unit] = (gradient[outputsAt + unit] ?? 0) + slope * sum
      const local = unit === 0 ? slope : slope * (values[outputsAt + unit] ?? 0)
      gradient[biasesAt + unit] = (gradient[biasesAt + unit] ?? 0) + local
      for (let feature = 0; feature < features; feature++) {
        const at = feature * width + unit
        gradient[at] = (gradient[at] ?? 0) + local * (inputs[row * features + feature] ?? 0)
      }
    }
  }

  toNetwork(names: readonly string[]): Network {
    const row = (at: number): number[] =>
      Array.from(this.values.subarray(at, at + this.width), (value) => Number(value.toFixed(KEPT_DECIMALS)) || 0)
    return {
      inputs: Object.fromEntries(names.map((name, feature) => [name, row(feature * this.width)])),
      biases: row(this.biasesAt),
      outputs: row(this.outputsAt).slice(1),
    }
  }
}

/** Adam, with a rate that falls to zero. Deterministic. */
export function trainNetwork(
  given: readonly Example[],
  { hiddenUnits, epochs, learningRate, decay }: Training,
): Network {
  const examples = given.filter(({ table }) => rowCount(table) > 0)
  const names = examples[0]?.table.names ?? []
  const parameters = new Parameters(names.length, hiddenUnits + 1)
  const { values, gradient } = parameters
  const momentum = new Float64Array(values.length)
  const variance = new Float64Array(values.length)
  const meanWeight = examples.reduce((sum, { weight }) => sum + weight, 0) / examples.length
  const batches = Math.max(1, Math.ceil(examples.length / BATCH))
  const passes = Math.max(epochs, Math.ceil(FEWEST_STEPS / batches))
  const steps = passes * batches
  const random = seeded('order')
  let step = 0
  for (let epoch = 0; epoch < passes; epoch++) {
    const order = shuffled(examples, random)
    for (let start = 0; start < order.length; start += BATCH) {
      for (const { table, weight, slopes } of order.slice(start, start + BATCH)) {
        slopes(parameters.forward(table.values)).forEach((slope, row) => {
          // Most rows have next to no slope. A random few stand for them all, which is quicker and unbiased.
          const size = Math.abs(slope)
          if (size < SMALL_SLOPE && random() * SMALL_SLOPE >= size) return
          const taken = Math.sign(slope) * Math.max(size, SMALL_SLOPE)
          parameters.backward(table.values, row, (taken * weight) / meanWeight / BATCH)
        })
      }
      step++
      const rate = (learningRate * (1 - step / steps) * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step)
      for (let at = 0; at < values.length; at++) {
        const slope = (gradient[at] ?? 0) + decay * (values[at] ?? 0)
        const mean = (momentum[at] = 0.9 * (momentum[at] ?? 0) + 0.1 * slope)
        const square = (variance[at] = 0.999 * (variance[at] ?? 0) + 0.001 * slope * slope)
        values[at] = (values[at] ?? 0) - (rate * mean) / (Math.sqrt(square) + 1e-6)
      }
      gradient.fill(0)
    }
  }
  return parameters.toNetwork(names)
}
