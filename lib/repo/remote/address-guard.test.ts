import fc from 'fast-check'
import { expect, test } from 'vitest'
import { allowedAddresses, isInternalAddress } from './address-guard'

test.each([
  ...[
    '0.0.0.0',
    '10.1.2.3',
    '100.64.0.1',
    '127.8.9.1',
    '169.254.10.10',
    '172.31.255.255',
    '192.168.0.1',
    '255.255.255.255',
  ],
  ...['::', '::1', 'fe80::1', 'fd12::1', 'ff02::1', '64:ff9b::a00:1', '2002:a00:1::', '2001::1', 'not an address'],
])('%s is internal', (address) => {
  expect(isInternalAddress(address)).toBe(true)
})

test.each(['11.0.0.1', '100.128.0.1', '172.15.255.255', '172.32.0.0', '223.255.255.255', '2a00::1'])(
  '%s is public',
  (address) => {
    expect(isInternalAddress(address)).toBe(false)
  },
)

test('writing an IPv4 address as IPv6 never makes it public', () => {
  fc.assert(
    fc.property(fc.ipV4(), (address) => isInternalAddress(`::ffff:${address}`)),
    { seed: 1 },
  )
})

test('only the public addresses of a host that is not listed are kept, IPv4 first', () => {
  expect(allowedAddresses('git.test', ['2a00::1', '10.0.0.1', '11.0.0.1'], ['other.test'])).toEqual([
    '11.0.0.1',
    '2a00::1',
  ])
})

test.each([
  ['Git.Test', ['10.0.0.1', '10.1.0.1', 'fd00::1']],
  ['10.0.0.1', ['10.0.0.1']],
  ['10.1.0.0/16', ['10.1.0.1']],
  ['[fd00::1]', ['fd00::1']],
  ['test', []],
  ['10.0.0.0/99', []],
])('listing %s allows %j', (entry, allowed) => {
  expect(allowedAddresses('git.test', ['10.0.0.1', '10.1.0.1', 'fd00::1'], [entry])).toEqual(allowed)
})
