"""The birds of birds.flock in Mesa: its continuous space, NumPy vectors and staged activation."""

import json
import sys
import time

import mesa
import numpy as np
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent


class Bird(ContinuousSpaceAgent):
    def __init__(self, model, state):
        super().__init__(model.space, model)
        self.position = np.array(state[:2])
        self.heading = self.wish = np.array(state[2:])

    def steer(self):
        rules = self.model.rules
        near, distances = self.get_neighbors_in_radius(rules["sight"])
        if not near:
            return
        offsets = self.space.calculate_difference_vector(self.position, agents=near)
        pull = (
            rules["cohesion"] * offsets.sum(axis=0)
            - rules["separation"] * offsets[distances < rules["tooClose"]].sum(axis=0)
            + rules["alignment"] * np.asarray([other.heading for other in near]).sum(axis=0)
        )
        wish = self.heading + pull / len(near)
        self.wish = wish / np.linalg.norm(wish)

    def fly(self):
        self.heading = self.wish
        self.position = self.position + self.heading


class Sky(mesa.Model):
    def __init__(self, rules, birds):
        super().__init__()
        self.rules = rules
        bounds = [[0, rules["width"]], [0, rules["height"]]]
        self.space = ContinuousSpace(bounds, torus=True, random=self.random, n_agents=len(birds))
        for state in birds:
            Bird(self, state)

    def step(self):
        self.agents.do("steer")
        self.agents.do("fly")


def fly(order, steps):
    sky = Sky(order["rules"], order["birds"])
    for _ in range(steps):
        sky.step()
    return sky


order = json.load(sys.stdin)
places = [bird.position.tolist() for bird in fly(order, order["checkSteps"]).agents]
start = time.perf_counter()
fly(order, order["steps"])
milliseconds = 1000 * (time.perf_counter() - start)
print(json.dumps({"milliseconds": milliseconds, "places": places, "version": mesa.__version__}))
