export type Store = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>

/**
 * Values of one kind in the browser's storage. Each has a key of its own, so that two tabs never overwrite each other's.
 * What storage will not take, being full or turned off, is held in memory.
 */
export class Records<Value> {
  private readonly unstored = new Map<string, Value>()
  private values: ReadonlyMap<string, Value> = new Map()

  constructor(
    private readonly store: () => Store,
    private readonly prefix: string,
    private readonly onChange: () => void,
  ) {}

  /** The same object until something changes. */
  readonly all = (): ReadonlyMap<string, Value> => this.values

  get isDurable(): boolean {
    return this.unstored.size === 0
  }

  set(name: string, value: Value): void {
    try {
      this.store().setItem(this.prefix + name, JSON.stringify(value))
      this.unstored.delete(name)
    } catch {
      this.unstored.set(name, value)
    }
    this.replace(new Map(this.values).set(name, value))
  }

  delete(name: string): void {
    this.unstored.delete(name)
    try {
      this.store().removeItem(this.prefix + name)
    } catch {
      // Storage is turned off, so it never held this.
    }
    const values = new Map(this.values)
    if (values.delete(name)) this.replace(values)
  }

  /** Takes in what other tabs, and earlier visits, have written. */
  read(): void {
    const values = new Map<string, Value>()
    try {
      const store = this.store()
      for (const key of Array.from({ length: store.length }, (_, index) => store.key(index))) {
        const stored = key?.startsWith(this.prefix) && store.getItem(key)
        if (key && stored) values.set(key.slice(this.prefix.length), JSON.parse(stored) as Value)
      }
    } catch {
      // Storage is turned off.
    }
    const all = new Map([...values, ...this.unstored])
    const isSame = ([name, value]: [string, Value]): boolean =>
      JSON.stringify(value) === JSON.stringify(this.values.get(name))
    if (all.size !== this.values.size || ![...all].every(isSame)) this.replace(all)
  }

  private replace(values: ReadonlyMap<string, Value>): void {
    this.values = values
    this.onChange()
  }
}
