"""The travelling salesman's problem: the shortest round trip through every vertex.

A tour is a list that holds each city once, starting with the graph's first. The way home from the
last city counts towards its length.
"""
