import fc from 'fast-check'
import { expect, test } from 'vitest'
import { wordKey } from '@/lib/repo/text/term-keys'
import { stemsOf } from '@/lib/text/index-terms'
import { Collection } from './collection'
import { SegmentBuilder } from './segment-builder'

const word = fc.oneof(
  fc.constantFrom('tax', 'invoiceTotal', 'total_tax', 'Счета', '发票导出'),
  fc.string({ unit: 'grapheme' }),
)
const chunk = fc.array(word, { maxLength: 8 }).map((words) => words.join(' '))
const documents = fc.array(fc.array(chunk, { maxLength: 3 }), { minLength: 1, maxLength: 8 })

test('counts every term as a plain scan does, however documents are split, repeated or left out', () => {
  fc.assert(
    fc.property(documents, fc.array(fc.nat(), { maxLength: 10 }), (all, picks) => {
      const builders = [new SegmentBuilder<null>(), new SegmentBuilder<null>()]
      all.forEach((chunks, number) => {
        for (const builder of builders.slice(number % 2, number % 3 === 0 ? 2 : (number % 2) + 1)) {
          builder.startDocument(String(number), null)
          for (const text of chunks) {
            builder.startChunk(1)
            builder.addText(text, { phrases: true })
          }
        }
      })
      const chosen = picks.map((pick) => pick % all.length)
      const segments = builders.map((builder) => builder.finish())
      const collection = new Collection(chosen.map(String), segments)

      for (const stem of new Set(stemsOf(all.flat().join(' ')))) {
        const { items, counts } = collection.lookUp(wordKey(stem))
        const found = chosen.map((_, item) => counts[items.indexOf(item)] ?? 0)
        expect(found).toEqual(
          chosen.map((number) => stemsOf(all[number].join(' ')).filter((other) => other === stem).length),
        )
        expect(chosen.map((_, item) => collection.chunksWith(wordKey(stem), item).length > 0)).toEqual(
          found.map(Boolean),
        )
      }
    }),
    { seed: 1, numRuns: 100 },
  )
})
