package model

import "cmp"

// What shop pages expect of a search.
const (
	ShopsByTypePerPage = 5
	ShopsByNamePerPage = 10
	NearbyMetres       = 5000
)

// Place is a point on Earth, in degrees.
type Place struct {
	X, Y float64 // longitude, latitude
}

// Validate names the coordinate that is out of range.
func (p Place) Validate() error {
	return cmp.Or(CheckRange("x", p.X, -180, 180), CheckRange("y", p.Y, -90, 90))
}

// FoundShop is a result of a search.
type FoundShop struct {
	Shop
	Distance *float64 `json:"distance,omitzero"` // metres, in a search around a place
}

// CheckShopName refuses a search for text that no shop's name could hold.
func CheckShopName(part string) error {
	return checkText("name", part, 128)
}
