"""Prints the oldest Python that the package allows, and its dependencies at their oldest."""

from importlib.metadata import metadata

package = metadata("bitply")
requirements = [line.partition(";")[0].strip() for line in package.get_all("Requires-Dist", [])]
pins = [requirement.replace(">=", "==") for requirement in requirements]
print(package["Requires-Python"].removeprefix(">="), *pins)
