/** How to cite this program, in the Citation File Format 1.2.0. */

export const CITATION_FILE = "CITATION.cff";

export function citationText(version: string): string {
  return `cff-version: 1.2.0
message: "If you use this software or its results, please cite it, and the source of the model that you ran."
type: software
title: "Hoik Arena"
abstract: "A shared predator-prey flocking arena, with a lab for experiments on its models."
authors:
  - name: "The Hoik Arena contributors"
version: ${JSON.stringify(version)}
license: MIT
keywords:
  - flocking
  - predator-prey
  - simulation
`;
}
