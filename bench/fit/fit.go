// Package fit fits the weights of package score.
package fit

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/docugraph/docugraph/internal/index/score"
)

// An Example is one candidate, with how much it turned out to be worth.
type Example struct {
	Features []Value
	Worth    float64 // from 0 to 1
	Weight   float64 // how many examples it counts as
}

// A Value is a feature that is not zero.
type Value struct {
	Name  string
	Value float64
}

// Logistic returns the weights of a logistic regression, by Newton's method. The penalty on their
// squares keeps a rare feature from getting a large weight from a few examples.
func Logistic(examples []Example, penalty float64) (map[string]float64, error) {
	const mostSteps, settled = 30, 1e-3
	places := map[string]int{}
	columns := make([][]int, len(examples))
	for n, e := range examples {
		for _, f := range e.Features {
			if _, known := places[f.Name]; !known {
				places[f.Name] = len(places)
			}
			columns[n] = append(columns[n], places[f.Name])
		}
	}
	size := len(places)
	if size == 0 {
		return nil, errors.New("no example has a feature")
	}
	weights := mat.NewVecDense(size, nil)
	for range mostSteps {
		gradient, hessian := derivatives(examples, columns, weights.RawVector().Data, penalty)
		var step mat.VecDense
		if err := step.SolveVec(mat.NewDense(size, size, hessian), mat.NewVecDense(size, gradient)); err != nil {
			return nil, err
		}
		if weights.SubVec(weights, &step); mat.Norm(&step, math.Inf(1)) < settled {
			break
		}
	}
	named := map[string]float64{}
	for name, i := range places {
		named[name] = math.Round(100*weights.AtVec(i)) / 100
	}
	return named, nil
}

func derivatives(examples []Example, columns [][]int, weights []float64, penalty float64) (gradient, hessian []float64) {
	size := len(weights)
	gradient, hessian = make([]float64, size), make([]float64, size*size)
	for i, weight := range weights {
		gradient[i], hessian[i*size+i] = penalty*weight, penalty
	}
	for n, e := range examples {
		sum := 0.0
		for k, i := range columns[n] {
			sum += weights[i] * e.Features[k].Value
		}
		chance := score.Chance(sum)
		for k, i := range columns[n] {
			value := e.Weight * e.Features[k].Value
			gradient[i] += value * (chance - e.Worth)
			row, curve := hessian[i*size:], value*chance*(1-chance)
			for l, j := range columns[n] {
				row[j] += curve * e.Features[l].Value
			}
		}
	}
	return gradient, hessian
}
