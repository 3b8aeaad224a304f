import { expect, it } from 'vitest';
import { labelOf } from './label-of.js';

it.each([
  ['music/album/release_type', 'music album release type'],
  ['unitPrice', 'unit price'],
  ['ProductID', 'product id'],
  ['HTMLParser', 'html parser'],
  ['relatedURLs', 'related urls'],
  ['iso3166Code', 'iso3166 code'],
  ['P19', 'p19'],
  ['dbo:birthPlace', 'birth place'],
  ['http://www.w3.org/1999/02/22-rdf-syntax-ns#type', 'type'],
  ['http://example.org/Caf%C3%A9_Noir/', 'café noir'],
  ['http://example.org/C++', 'c++'],
  ['urn:shop:order-date', 'order date'],
  ['Price: net', 'price net'],
  ['100% cotton', '100 cotton'],
  ['首都', '首都'],
  ['%', '%'],
])('words %s as "%s"', (id, label) => {
  expect(labelOf(id)).toBe(label);
});
